"""Opponents and baselines. They run in Rust, and read only what their seat may know."""

import math
from dataclasses import KW_ONLY, dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from astroludo import _native
from astroludo._arguments import to_float, to_int
from astroludo.errors import SetupError
from astroludo.state import State

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    _StateT_contra = TypeVar("_StateT_contra", bound=State, default=State, contravariant=True)
else:
    from typing import TypeVar

    _StateT_contra = TypeVar("_StateT_contra", bound=State, contravariant=True)

__all__ = ["Analysis", "Bot", "Greedy", "Random", "Search"]

_MAX_SECONDS = 86_400


@runtime_checkable
class Bot(Protocol[_StateT_contra]):
    """Anything that can choose a move: `Bot[starfarers.State]` in one game, `Bot` in all."""

    def choose(self, state: _StateT_contra, seed: int, /) -> int:
        """One of `state.legal_actions()`. All randomness should come from `seed`."""


@dataclass(frozen=True, slots=True)
class Random:
    """Plays any legal move with equal chance."""

    def choose(self, state: State, seed: int) -> int:
        """One of `state.legal_actions()`."""
        return _native.choose_randomly(state, seed)


@dataclass(frozen=True, slots=True)
class Greedy:
    """Plays the move that the game's heuristic rates best, and breaks ties at random."""

    def choose(self, state: State, seed: int) -> int:
        """One of `state.legal_actions()`."""
        return _native.choose_greedily(state, seed)


@dataclass(frozen=True, slots=True)
class Analysis:
    """What a search found. The tuples follow `state.legal_actions()`."""

    best: int
    actions: tuple[int, ...]
    visits: tuple[int, ...]
    values: tuple[float | None, ...]
    """The mean return, from -1 to 1, of the simulations that began with the action, if any did."""

    @property
    def simulations(self) -> int:
        """How many were run."""
        return sum(self.visits)


@dataclass(frozen=True, slots=True)
class Search:
    """Information-set Monte Carlo tree search.

    It stops after `simulations` or `seconds`, whichever comes first. With neither it takes the
    game's default number of simulations. Without `seconds`, a seed always gives the same move.
    """

    simulations: int | None = None
    _: KW_ONLY
    seconds: float | None = None
    exploration: float = 2.0

    def __post_init__(self) -> None:
        if self.simulations is not None:
            simulations = to_int(self.simulations, "simulations")
            if not 1 <= simulations <= _native.MAX_SIMULATIONS:
                raise SetupError(f"simulations must be from 1 to {_native.MAX_SIMULATIONS}")
        if self.seconds is not None:
            _require_positive(self.seconds, "seconds", _MAX_SECONDS)
        _require_positive(self.exploration, "exploration", 1000)

    def choose(self, state: State, seed: int) -> int:
        """The most visited action. If only one is worth considering, it is played at once."""
        return self._run(state, seed, skip_if_forced=True)[0]

    def analyze(self, state: State, seed: int) -> Analysis:
        """Searches, and returns the visits and the value of each legal action."""
        best, actions, visits, values = self._run(state, seed, skip_if_forced=False)
        known = tuple(None if math.isnan(value) else value for value in values)
        return Analysis(best, tuple(actions), tuple(visits), known)

    def _run(
        self, state: State, seed: int, *, skip_if_forced: bool
    ) -> tuple[int, list[int], list[int], list[float]]:
        time = None if self.seconds is None else timedelta(seconds=float(self.seconds))
        return _native.search(state, seed, self.simulations, time, self.exploration, skip_if_forced)


def _require_positive(value: float, name: str, most: int) -> None:
    if not 0 < to_float(value, name) <= most:
        raise SetupError(f"{name} must be above 0 and at most {most}")
