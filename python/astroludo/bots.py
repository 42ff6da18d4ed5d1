"""Opponents and baselines. They run in Rust, and read only what their seat may know."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, fields
from datetime import timedelta
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from astroludo import _native
from astroludo._arguments import require, to_float, to_int
from astroludo.errors import SetupError
from astroludo.evaluators import Evaluator, _check_evaluator, _consult
from astroludo.game import Game
from astroludo.network import Network
from astroludo.state import State
from astroludo.values import Move

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    _StateT_contra = TypeVar("_StateT_contra", bound=State, default=State, contravariant=True)
else:
    from typing import TypeVar

    _StateT_contra = TypeVar("_StateT_contra", bound=State, contravariant=True)

__all__ = ["Analysis", "Bot", "Expert", "Greedy", "Random", "Search"]

_MAX_SECONDS = 86_400
_EXPERT_SIMULATIONS = 256
_EXPERT_EXPLORATION = 1.0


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

    def rate(self, state: State, seed: int = 0) -> NDArray[np.float32]:
        """Its rating of each of `state.legal_actions()`, on the scale of logits.

        A move that it does not consider has `-inf`. `seed` deals the unseen cards.
        """
        return _native.rate_greedily(state, seed)


@dataclass(frozen=True, slots=True)
class Analysis:
    """What a search found. The tuples follow `state.legal_actions()`."""

    best: int
    actions: tuple[int, ...]
    visits: tuple[int, ...]
    values: tuple[float | None, ...]
    """The mean return, from -1 to 1, of the simulations that began with the action, if any did."""
    policy: tuple[float, ...] = ()
    """The improved policy, a target for training. With no evaluator, the shares of the visits."""
    value: float | None = None
    """The return that the seat to move can expect."""
    line: tuple[Move, ...] = ()
    """The best move and the steps most visited after it, up to one that the seat would not see."""

    @property
    def simulations(self) -> int:
        """How many were run."""
        return sum(self.visits)


@dataclass(frozen=True, slots=True, repr=False)
class Search:
    """Information-set Monte Carlo tree search.

    It stops after `simulations` or `seconds`, whichever comes first. With neither it takes the
    game's default number of simulations. Without `seconds`, a seed always gives the same move.

    An `evaluator` takes the place of the game's own ratings and rollouts. A function is given up to
    `batch_size` leaves at a time, observed in `layout`; a `Network` runs in Rust. With `noise` the
    choice is a sample of the improved policy, as in `SelfPlay`.
    """

    simulations: int | None = None
    _: KW_ONLY
    seconds: float | None = None
    exploration: float = 2.0
    evaluator: Evaluator | Network | None = None
    batch_size: int = 16
    layout: int = 2
    noise: bool = False

    def __post_init__(self) -> None:
        _check_budget(self.simulations, self.seconds, least=int(self.evaluator is None))
        _require_positive(self.exploration, "exploration", 1000)
        if not 1 <= to_int(self.batch_size, "batch_size") <= _native.MAX_BATCH:
            raise SetupError(f"batch_size must be from 1 to {_native.MAX_BATCH}")
        to_int(self.layout, "layout")
        if self.evaluator is not None:
            _check_evaluator(self.evaluator)
        elif self.noise:
            raise SetupError("noise needs an evaluator")

    def choose(self, state: State, seed: int) -> int:
        """The best action found. If only one is worth considering, it is played at once."""
        return self._run(state, seed, analyzes=False)[0]

    def analyze(self, state: State, seed: int) -> Analysis:
        """Searches, and returns all that it has found."""
        best, found = self._run(state, seed, analyzes=True)
        assert found is not None
        moves, value, line = found
        actions, visits, values, policy = zip(*moves, strict=True)
        known = tuple(None if math.isnan(it) else it for it in values)
        steps = tuple(map(state.game.parse_move, line))
        return Analysis(best, actions, visits, known, policy, value, steps)

    def _run(self, state: State, seed: int, *, analyzes: bool) -> "_native._Found":
        time = None if self.seconds is None else timedelta(seconds=float(self.seconds))
        budget = state, seed, self.simulations, time, self.exploration
        if self.evaluator is None:
            return _native.search(*budget, analyzes)
        search = _native.Guided(*budget, self.batch_size, bool(self.noise), analyzes)
        if isinstance(self.evaluator, Network):
            search.run(self.evaluator._native)
        else:
            while _consult(self.evaluator, search, state.game, self.layout):
                pass
        return search.best(), search.analysis() if analyzes else None

    def __repr__(self) -> str:
        shown = fields(self)[: 3 if self.evaluator is None else None]
        arguments = ", ".join(f"{it.name}={getattr(self, it.name)!r}" for it in shown)
        return f"{type(self).__qualname__}({arguments})"


@dataclass(frozen=True, slots=True)
class Expert:
    """A search guided by the network that ships for each game. The strongest of these bots.

    It stops after `simulations` or `seconds`, whichever comes first, and with neither after 256
    simulations. With 0 it plays by the network alone. A later release may train it anew.
    """

    simulations: int | None = None
    _: KW_ONLY
    seconds: float | None = None

    def __post_init__(self) -> None:
        _check_budget(self.simulations, self.seconds, least=0)

    def choose(self, state: State, seed: int) -> int:
        """The best action found. If only one is worth considering, it is played at once."""
        require(state, State, "state")
        return self._search(state.game).choose(state, seed)

    def analyze(self, state: State, seed: int) -> Analysis:
        """Searches, and returns all that it has found."""
        require(state, State, "state")
        return self._search(state.game).analyze(state, seed)

    def _search(self, game: Game) -> Search:
        has_budget = self.simulations is not None or self.seconds is not None
        return Search(
            self.simulations if has_budget else _EXPERT_SIMULATIONS,
            seconds=self.seconds,
            exploration=_EXPERT_EXPLORATION,
            evaluator=Network.shipped(game),
        )


def _fill_in_newer_fields(self: Any, stored: Sequence[object]) -> None:
    """A pickle has the fields of the release that wrote it."""
    for index, it in enumerate(fields(self)):
        object.__setattr__(self, it.name, stored[index] if index < len(stored) else it.default)


# Set here, since `dataclass` replaces a class's own before Python 3.11.4.
for _class in (Analysis, Search):
    setattr(_class, "__setstate__", _fill_in_newer_fields)  # noqa: B010


def _check_budget(simulations: int | None, seconds: float | None, *, least: int) -> None:
    most = _native.MAX_SIMULATIONS
    if simulations is not None and not least <= to_int(simulations, "simulations") <= most:
        raise SetupError(f"simulations must be from {least} to {most}")
    if seconds is not None:
        _require_positive(seconds, "seconds", _MAX_SECONDS)


def _require_positive(value: float, name: str, most: int) -> None:
    if not 0 < to_float(value, name) <= most:
        raise SetupError(f"{name} must be above 0 and at most {most}")
