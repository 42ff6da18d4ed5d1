"""What a match leaves behind."""

import itertools
import math
from dataclasses import dataclass, field
from typing import Any, TypeVar

from astroludo.game import Game
from astroludo.match import tables
from astroludo.match.games import Forfeit, OnError, TournamentGame
from astroludo.match.ratings import Rating, design_effect, z_score
from astroludo.match.sprt import SPRTResult
from astroludo.match.standings import TournamentResult
from astroludo.record import Record

_Class = TypeVar("_Class", bound=type)


def _opens_older_pickles(cls: _Class) -> _Class:
    """A pickle lists the fields that its release had. The later ones take their defaults."""

    def set_state(self: Any, values: list[object]) -> None:
        self.__init__(*values)

    # Before Python 3.11.4, `dataclass` replaces one that the class defines.
    cls.__setstate__ = set_state  # type: ignore[attr-defined]
    return cls


@_opens_older_pickles
@dataclass(frozen=True, slots=True)
class GameResult:
    """One game of a match. Bots are counted in the order given, wherever they sat."""

    number: int
    """The game's place in the match, from 0."""
    seats: tuple[int, ...]
    """Each bot's seat."""
    scores: tuple[int, ...]
    """Each bot's score."""
    winners: tuple[int, ...]
    """The bots that won."""
    is_truncated: bool
    """Whether a turn limit ended the game, with no winner."""
    record: Record | None = None
    """The game's record, if the match was asked to keep it."""
    forfeit: Forfeit | None = None
    """The failure that ended the game, if any. Then all other bots have won."""


def by_bot(played: TournamentGame) -> GameResult:
    """A game in which each bot had one seat."""
    seats = tuple(map(played.bots.index, range(len(played.bots))))
    scores = tuple(played.scores[seat] for seat in seats)
    ending = played.is_truncated, played.record, played.forfeit
    return GameResult(played.number, seats, scores, played.winners, *ending)


def _by_seat(played: GameResult, deal: int) -> TournamentGame:
    bots = tuple(map(played.seats.index, range(len(played.seats))))
    scores = tuple(played.scores[bot] for bot in bots)
    winners = tuple(sorted(played.seats[bot] for bot in played.winners))
    ending = played.is_truncated, played.forfeit
    return TournamentGame(played.number, deal, bots, scores, winners, *ending)


@_opens_older_pickles
@dataclass(frozen=True, slots=True)
class MatchResult:
    """What `run_match` returns. It prints as a table.

    Every figure is by bot, in the order given, and not by seat. With pairing, forfeits or a
    sequential test, the table also shows the ratings.
    """

    game: Game
    """The rules that were played by."""
    names: tuple[str, ...]
    """What the bots are called."""
    seed: int
    """The seed that repeats the match."""
    games: tuple[GameResult, ...] = field(repr=False)
    """Every game, in order."""
    paired: bool = False
    """Whether each deal was played from every rotation of the seats."""
    sprt: SPRTResult | None = None
    """The outcome of the sequential test, if there was one."""
    on_error: OnError = field(default="raise", compare=False)
    """Whether a bot's failure would have ended the match, or only forfeited a game."""

    @property
    def wins(self) -> tuple[float, ...]:
        """Games won. Each of k winners gets 1/k, teammates too."""
        return tuple(
            math.fsum(1 / len(game.winners) for game in self.games if bot in game.winners)
            for bot in range(len(self.names))
        )

    @property
    def win_rates(self) -> tuple[float, ...]:
        """`wins` divided by all games. A truncated game counts as played and not won."""
        return tuple(wins / len(self.games) for wins in self.wins)

    @property
    def mean_scores(self) -> tuple[float, ...]:
        """Each bot's mean final score."""
        by_bot = zip(*(game.scores for game in self.games), strict=True)
        return tuple(sum(scores) / len(self.games) for scores in by_bot)

    @property
    def truncated(self) -> int:
        """The number of games that a turn limit ended."""
        return sum(game.is_truncated for game in self.games)

    @property
    def forfeits(self) -> tuple[int, ...]:
        """The number of games that each bot lost by failing."""
        return self.as_tournament().forfeits

    @property
    def ratings(self) -> tuple[Rating, ...]:
        """Each bot's Elo rating with its 95% interval, where the first bot is 0."""
        return self.as_tournament().ratings

    def as_tournament(self) -> TournamentResult:
        """The same games by seat, without their records, with a tournament's figures."""
        games = tuple(_by_seat(game, self._deal_of(game)) for game in self.games)
        return TournamentResult(self.game, self.names, self.seed, games, self.paired, self.sprt)

    def confidence_intervals(self, level: float = 0.95) -> tuple[tuple[float, float], ...]:
        """Wilson's score interval around each win rate, as `(low, high)`.

        In a paired match, each deal counts as one sample. In any other, shared wins make the
        interval err on the wide side, since they vary less than whole ones.
        """
        z = z_score(level)
        return tuple(
            _wilson(rate, self._effective_games(bot, rate), z)
            for bot, rate in enumerate(self.win_rates)
        )

    def to_dict(self) -> dict[str, Any]:
        """The summary, ready for JSON.

        If the match was paired, allowed forfeits or had a sequential test, it also has the keys
        `paired`, `ratings`, `forfeits` and `sprt`.
        """
        summary = {
            "game": self.game.name,
            "options": self.game.options,
            "games": len(self.games),
            "seed": self.seed,
            "bots": list(self.names),
            "wins": list(self.wins),
            "win_rates": list(self.win_rates),
            "confidence_intervals": [list(it) for it in self.confidence_intervals()],
            "mean_scores": list(self.mean_scores),
            "truncated": self.truncated,
        }
        if self._is_plain:
            return summary
        more = self.as_tournament().to_dict()
        return summary | {key: more[key] for key in ("paired", "ratings", "forfeits", "sprt")}

    def to_csv(self) -> str:
        """The summary with a row for each bot, written as in `TournamentResult.to_csv`."""
        lows, highs = zip(*self.confidence_intervals(), strict=True)
        intervals = {"win_rate_low": list(lows), "win_rate_high": list(highs)}
        return tables.to_csv(self.as_tournament()._columns() | intervals)

    def __str__(self) -> str:
        standings = self.as_tournament()
        rows = [["bot", "win rate", f"{'95% interval':>16}", "mean score"]]
        for name, rate, (low, high), score in zip(
            self.names, self.win_rates, self.confidence_intervals(), self.mean_scores, strict=True
        ):
            rows.append([name, f"{rate:.1%}", f"{low:6.1%} to {high:6.1%}", f"{score:.2f}"])
        if not self._is_plain:
            rows[0] += ["Elo", "95% interval"]
            for bot, row in enumerate(rows[1:]):
                row += standings._rating_cells(bot)
        return "\n".join([standings._title(), *tables.to_text(rows), *standings._notes()])

    @property
    def _is_plain(self) -> bool:
        """Programs read the summary of such a match, so it gains nothing."""
        return not self.paired and self.sprt is None and self.on_error == "raise"

    def _deal_of(self, game: GameResult) -> int:
        return game.number // len(self.names) if self.paired else game.number

    def _effective_games(self, bot: int, rate: float) -> float:
        """How many independent games would tell as much about the bot's win rate."""
        games = len(self.games)
        if not self.paired:
            return games
        excesses = [
            sum((1 / len(it.winners) if bot in it.winners else 0) - rate for it in deal)
            for _, deal in itertools.groupby(self.games, self._deal_of)
        ]
        seen = sum(it * it for it in excesses) * len(excesses) / max(len(excesses) - 1, 1)
        return games / design_effect(seen, games * rate * (1 - rate), len(self.names))


def _wilson(rate: float, games: float, z: float) -> tuple[float, float]:
    weight = z * z / games
    center = (rate + weight / 2) / (1 + weight)
    radius = math.sqrt(weight * rate * (1 - rate) + weight * weight / 4) / (1 + weight)
    # Rounding must not leave a rate of 0 or 1 outside its own interval.
    return (0.0 if rate == 0 else center - radius), (1.0 if rate == 1 else center + radius)
