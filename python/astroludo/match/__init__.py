"""Matches and tournaments between bots, in this process or on any executor."""

from astroludo.match.errors import BotError
from astroludo.match.games import Forfeit, TournamentGame
from astroludo.match.ratings import Rating
from astroludo.match.results import GameResult, MatchResult
from astroludo.match.runner import run_match, run_tournament
from astroludo.match.sprt import SPRT, SPRTResult
from astroludo.match.standings import HeadToHead, TournamentResult

__all__ = [
    "SPRT",
    "BotError",
    "Forfeit",
    "GameResult",
    "HeadToHead",
    "MatchResult",
    "Rating",
    "SPRTResult",
    "TournamentGame",
    "TournamentResult",
    "run_match",
    "run_tournament",
]
