"""The sequential probability ratio test, which ends a match as soon as its games suffice."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from astroludo._arguments import to_float
from astroludo.errors import SetupError
from astroludo.match.games import TournamentGame
from astroludo.match.ratings import ELO_PER_LOGIT, find_change

_MAX_ELO = 2000


@dataclass(frozen=True, slots=True)
class SPRT:
    """Is the first bot `elo0` stronger than the second (H0), or `elo1` (H1)?

    At `elo0` the test accepts H1 with a chance of `alpha`, and at `elo1` H0 with one of `beta`.
    """

    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            object.__setattr__(self, name, to_float(value, name))
        if not -_MAX_ELO <= self.elo0 < self.elo1 <= _MAX_ELO:
            raise SetupError(
                f"elo0 must be below elo1, and both within {_MAX_ELO} of 0,"
                f" not {self.elo0:g} and {self.elo1:g}"
            )
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise SetupError(
                f"alpha and beta must be between 0 and 0.5, not {self.alpha:g} and {self.beta:g}"
            )

    @property
    def bounds(self) -> tuple[float, float]:
        """The log-likelihood ratios at which H0 and H1 are accepted."""
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)


@dataclass(frozen=True, slots=True)
class SPRTResult:
    """Where a sequential test stands."""

    test: SPRT
    llr: float
    """The log-likelihood ratio of H1 to H0."""

    @property
    def accepted(self) -> Literal["H0", "H1"] | None:
        """`None` if the games ran out first."""
        lower, upper = self.test.bounds
        return "H0" if self.llr <= lower else "H1" if self.llr >= upper else None

    def to_dict(self) -> dict[str, Any]:
        """The test and its outcome, ready for JSON."""
        bounds = list(self.test.bounds)
        return {**asdict(self.test), "llr": self.llr, "bounds": bounds, "accepted": self.accepted}

    def __str__(self) -> str:
        lower, upper = self.test.bounds
        verdict = f"{self.accepted} accepted" if self.accepted else "undecided"
        return (
            f"SPRT of {self.test.elo0:+g} (H0) against {self.test.elo1:+g} Elo (H1) for the first"
            f" bot: {verdict}, LLR {self.llr:.2f} ({lower:.2f}, {upper:.2f})"
        )


class RunningTest:
    """The generalized test: each hypothesis gets the likeliest spread of results with its mean."""

    def __init__(self, test: SPRT, is_first: Sequence[bool]) -> None:
        """`is_first` tells for each bot whether it is the first one, or a copy of it."""
        self._is_first = is_first
        self._deals: Counter[tuple[int, int, float]] = Counter()
        self.result = SPRTResult(test, 0.0)

    def add(self, deal: Sequence[TournamentGame]) -> None:
        """Counts a deal's games as one sample."""
        first_seats = sum(self._is_first[bot] for bot in deal[0].bots)
        share = math.fsum(map(self._share, deal)) / len(deal)
        self._deals[first_seats, len(deal[0].bots) - first_seats, share] += 1
        test = self.result.test
        self.result = SPRTResult(test, self._misfit(test.elo0) - self._misfit(test.elo1))

    def _share(self, played: TournamentGame) -> float:
        """The first bot's share of the win. A game that nobody won is a draw."""
        if played.forfeit is not None:
            return float(not self._is_first[played.forfeit.bot])
        winners = [played.bots[seat] for seat in played.winning_seats] or played.bots
        return sum(self._is_first[bot] for bot in winners) / len(winners)

    def _misfit(self, elo: float) -> float:
        """The log-likelihood that is lost by holding the mean at `elo`: empirical likelihood."""
        odds = math.exp(elo / ELO_PER_LOGIT)
        means, excesses = [], []
        for (first_seats, other_seats, share), count in self._deals.items():
            means.append(first_seats * odds / (first_seats * odds + other_seats))
            excesses.append((share - means[-1], count))
        # The limits leave room for a share of 0 or 1, though none may have been seen.
        tilt = find_change(
            lambda tilt: sum([count * it / (1 + tilt * it) for it, count in excesses]) > 0,
            -1 / (1 - min(means)),
            1 / max(means),
        )
        return sum(count * math.log1p(tilt * it) for it, count in excesses)
