"""What a match leaves behind."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any

from astroludo._arguments import to_float
from astroludo.errors import SetupError
from astroludo.game import Game
from astroludo.record import Record


@dataclass(frozen=True, slots=True)
class GameResult:
    """One game of a match. Bots are counted in the order given, wherever they sat."""

    number: int
    seats: tuple[int, ...]
    """Each bot's seat."""
    scores: tuple[int, ...]
    """Each bot's score."""
    winners: tuple[int, ...]
    """The bots that won."""
    is_truncated: bool
    record: Record | None = None
    """The game's record, if the match was asked to keep it."""


@dataclass(frozen=True, slots=True)
class MatchResult:
    """A finished match. Every figure is by bot, in the order given."""

    game: Game
    names: tuple[str, ...]
    seed: int
    games: tuple[GameResult, ...] = field(repr=False)

    @property
    def wins(self) -> tuple[float, ...]:
        """Games won. Each of k winners gets 1/k."""
        return tuple(
            math.fsum(1 / len(game.winners) for game in self.games if bot in game.winners)
            for bot in range(len(self.names))
        )

    @property
    def win_rates(self) -> tuple[float, ...]:
        """`wins` over all games, truncated ones included."""
        return tuple(wins / len(self.games) for wins in self.wins)

    @property
    def mean_scores(self) -> tuple[float, ...]:
        """The mean final score."""
        by_bot = zip(*(game.scores for game in self.games), strict=True)
        return tuple(sum(scores) / len(self.games) for scores in by_bot)

    @property
    def truncated(self) -> int:
        """The number of games that a turn limit ended."""
        return sum(game.is_truncated for game in self.games)

    def confidence_intervals(self, level: float = 0.95) -> tuple[tuple[float, float], ...]:
        """Wilson's score interval around each win rate.

        Split wins vary less than whole ones, so they only make it err on the wide side.
        """
        level = to_float(level, "level")
        if not 0 < level < 1:
            raise SetupError(f"level must be between 0 and 1, not {level}")
        z = -NormalDist().inv_cdf((1 - level) / 2)
        return tuple(_wilson(rate, len(self.games), z) for rate in self.win_rates)

    def to_dict(self) -> dict[str, Any]:
        """The summary, ready for JSON."""
        return {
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

    def __str__(self) -> str:
        width = max(map(len, ("bot", *self.names)))
        lines = [
            f"{self.game.name}: {len(self.games):,} games, seed {self.seed}",
            f"{'bot':<{width}}  win rate      95% interval  mean score",
        ]
        for name, rate, (low, high), score in zip(
            self.names, self.win_rates, self.confidence_intervals(), self.mean_scores, strict=True
        ):
            lines.append(f"{name:<{width}}  {rate:8.1%}  {low:6.1%} to {high:6.1%}  {score:10.2f}")
        if self.truncated:
            lines.append(f"{self.truncated:,} games reached the turn limit with no winner")
        return "\n".join(lines)


def _wilson(rate: float, games: int, z: float) -> tuple[float, float]:
    weight = z * z / games
    center = (rate + weight / 2) / (1 + weight)
    radius = math.sqrt(weight * rate * (1 - rate) + weight * weight / 4) / (1 + weight)
    # Rounding must not leave a rate of 0 or 1 outside its own interval.
    return (0.0 if rate == 0 else center - radius), (1.0 if rate == 1 else center + radius)
