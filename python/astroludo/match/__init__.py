"""Matches between bots, in this process or on any executor."""

from astroludo.match.errors import BotError
from astroludo.match.results import GameResult, MatchResult
from astroludo.match.runner import run_match

__all__ = ["BotError", "GameResult", "MatchResult", "run_match"]
