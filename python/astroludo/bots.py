"""Opponents and baselines.

They run in Rust, and read only what their seat may know, even when given the true state. `Greedy`
and `Search` make the same choices in every release. Asking one to choose when no seat must decide
is an `IllegalMoveError`.
"""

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
    """Anything with a method `choose`. A bot need not inherit from this.

    For a type checker, `Bot[starfarers.State]` plays that game alone, and a bare `Bot` plays every
    game.

    Examples:
        >>> import astroludo
        >>> class First:
        ...     def choose(self, state, seed):
        ...         return state.legal_actions()[0]
        >>> isinstance(First(), astroludo.bots.Bot)
        True
    """

    def choose(self, state: _StateT_contra, seed: int, /) -> int:
        """Returns one of `state.legal_actions()`.

        Take all randomness from `seed`, so that a match can be repeated.
        """


@dataclass(frozen=True, slots=True)
class Random:
    """Plays any legal move with equal chance."""

    def choose(self, state: State, seed: int) -> int:
        """One of `state.legal_actions()`, picked by `seed`."""
        return _native.choose_randomly(state, seed)


@dataclass(frozen=True, slots=True)
class Greedy:
    """Plays the move that the game's heuristic rates best, and breaks ties at random.

    - In both Carcassonnes it rates its lead in points. Each feature that a player holds counts at
      its likely worth, less the cost of the meeples that it ties up.
    - The classic game adds who has the majority in a feature. A farm counts its complete cities,
      half of its open ones, and its room to grow.
    - In Constellations it rates its lead in planets, with a bonus for open ends.
    - For Starfarers, see the page on that game's observations and bots.

    Examples:
        >>> import astroludo
        >>> state = astroludo.make("carcassonne").new_state(seed=1)
        >>> action = astroludo.bots.Greedy().choose(state, seed=1)
        >>> print(state.decode_action(action))  # it completes an asteroid field
        place 0,-1 180
    """

    def choose(self, state: State, seed: int) -> int:
        """The action that it rates best."""
        return _native.choose_greedily(state, seed)

    def rate(self, state: State, seed: int = 0) -> NDArray[np.float32]:
        """Its rating of each of `state.legal_actions()`, on the scale of logits.

        A move that it does not consider has `-inf`. `seed` deals the unseen cards.
        """
        return _native.rate_greedily(state, seed)


@dataclass(frozen=True, slots=True)
class Analysis:
    """What a search found. `actions`, `visits`, `values` and `policy` are in the same order."""

    best: int
    """The action that `choose` returns."""
    actions: tuple[int, ...]
    """`state.legal_actions()`."""
    visits: tuple[int, ...]
    """How many simulations began with each action."""
    values: tuple[float | None, ...]
    """The mean return of each action's simulations, from -1 to 1. `None` if it had none."""
    policy: tuple[float, ...] = ()
    """The probability that the search gives each action, which is a target for training.

    With an evaluator it is the evaluator's policy, improved by the values that the search found.
    Without one it is each action's share of the visits.
    """
    value: float | None = None
    """The return that the seat to move can expect."""
    line: tuple[Move, ...] = ()
    """The best move and the most visited steps after it, until one that the seat cannot see."""

    @property
    def simulations(self) -> int:
        """How many simulations were run."""
        return sum(self.visits)


@dataclass(frozen=True, slots=True, repr=False)
class Search:
    """Information-set Monte Carlo tree search, alone or guided by your own evaluator.

    Each simulation deals anew all that the seat cannot see, and descends one shared tree by PUCT
    with `Greedy`'s ratings as priors. It then plays on for a few turns with a quick policy, and
    rates the position. The nth try of every first move meets the same cards and dice, which cancels
    much of the luck. The tree stops growing at about 200 MB.

    It stops after `simulations` or `seconds`, whichever comes first. With neither it runs 2,000
    simulations in both Carcassonnes, 600 in Constellations and 150 in Starfarers. Without
    `seconds`, a seed always gives the same move.

    Examples:
        >>> import astroludo
        >>> from astroludo.bots import Search
        >>> state = astroludo.make("carcassonne").new_state(seed=1)
        >>> analysis = Search(100).analyze(state, seed=1)
        >>> analysis.simulations
        100
        >>> analysis.best == Search(100).choose(state, seed=1)
        True
    """

    simulations: int | None = None
    """The most simulations for one decision, up to 100,000,000.

    With an evaluator they come after one evaluation of the searched position, so 0 is allowed, and
    plays by the logits alone.
    """
    _: KW_ONLY
    seconds: float | None = None
    """The most wall-clock time for one decision, up to a day."""
    exploration: float = 2.0
    """The weight of the priors in PUCT, above 0 and up to 1,000.

    More spreads the search over more moves. With an evaluator it applies only below the root.
    """
    evaluator: Evaluator | Network | None = None
    """Takes the place of `Greedy`'s ratings and of the quick play. A `Network` runs in Rust.

    With an evaluator, the search ends early if its tree reaches about 300 MB.
    """
    batch_size: int = 16
    """The most leaves in one call of the evaluator, up to 65,536."""
    layout: int = 2
    """The layout of the observations that the evaluator gets."""
    noise: bool = False
    """Whether to sample the move from the improved policy, as in self-play. Needs an evaluator."""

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
        """Searches as `choose` does, and returns the visits and values behind the choice."""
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
    simulations. With 0 it plays by the network alone, or in Starfarers by `Greedy`'s ratings. A
    later release may train it anew.
    """

    simulations: int | None = None
    """The most simulations for one decision."""
    _: KW_ONLY
    seconds: float | None = None
    """The most wall-clock time for one decision, up to a day."""

    def __post_init__(self) -> None:
        _check_budget(self.simulations, self.seconds, least=0)

    def choose(self, state: State, seed: int) -> int:
        """The best action found. If only one is worth considering, it is played at once."""
        require(state, State, "state")
        return self._search(state.game).choose(state, seed)

    def analyze(self, state: State, seed: int) -> Analysis:
        """Searches as `choose` does, and returns the visits and values behind the choice."""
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
