"""Many games in step, for reinforcement learning."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Generic, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from astroludo import _native, _opponents
from astroludo._arguments import require
from astroludo.bots import Bot
from astroludo.errors import SetupError
from astroludo.game import Game, GameT_co, StateT_co
from astroludo.observation import ObservationLayout
from astroludo.values import Move


class _Order(IntEnum):
    """What the engine is to do in one place of a batch, with the number that goes with it."""

    PLAY = 0
    STAY = 1
    """Leaves the game and its row as they are."""
    RESTART = 2
    RESEED = 3
    """Starts the first of the games that the number stands for."""


@dataclass(frozen=True, slots=True, eq=False)
class BatchStep:
    """A row for each game. The first three arrays are of the decision now due; the rest tell of
    a game that has just ended there, and are zero if none has."""

    observations: NDArray[Any]
    """Of the `dtype` that the batch's layout has."""
    masks: NDArray[np.bool_]
    players: NDArray[np.int64]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    final_scores: NDArray[np.int32]
    final_observations: dict[int, NDArray[Any]]
    """For each truncated game, by its index: every seat's last observation."""


class Batch(Generic[GameT_co]):
    """`size` games that are stepped together in Rust. One that ends starts again at once.

    With `opponents`, a built-in bot or a list of them in turn order after the caller, the caller
    has one seat in each game and every step returns at its turn. That is `seat`, or by default one
    that moves on with each game. `layout` is that of the observations, by default the oldest.
    """

    __slots__ = ("_game", "_native")

    def __init__(
        self,
        game: GameT_co,
        size: int,
        *,
        seed: int,
        threads: int = 1,
        layout: int | None = None,
        opponents: Bot | Sequence[Bot] | None = None,
        seat: int | None = None,
    ) -> None:
        require(game, Game, "game")
        self._game = game
        options = _engine_options(game, layout, opponents, seat)
        self._native = _native.Batch(game._rules, size, seed, threads, options)

    @classmethod
    def _around(cls, game: Any, native: _native.Batch) -> Self:
        batch = cls.__new__(cls)
        batch._game, batch._native = game, native
        return batch

    @property
    def game(self) -> GameT_co:
        """The rules being played."""
        return self._game

    @property
    def size(self) -> int:
        """The number of games."""
        return self._native.size

    @property
    def layout(self) -> ObservationLayout:
        """The names, shapes and bounds of the parts of its observations."""
        return self._game.layout(self._native.layout)

    def reset(self, out: BatchStep | None = None) -> BatchStep:
        """Starts a new game in every place."""
        return self._advance(self._orders(_Order.RESTART), np.zeros(self.size, np.int64), out)

    def step(self, actions: ArrayLike, out: BatchStep | None = None) -> BatchStep:
        """Plays one action in each game. If one is illegal, none is played.

        The result is fresh arrays, unless an earlier result is given as `out` to be overwritten.
        """
        return self._advance(self._orders(_Order.PLAY), self._action_ids(actions), out)

    def state(self: "Batch[Game[StateT_co, Move]]", index: int) -> StateT_co:
        """A copy of one game, with its history."""
        return self._game._state(self._native.state(index))

    def copy(self) -> Self:
        """An independent batch that will play the same games, as do `copy.copy` and `pickle`."""
        return self._around(self._game, self._native.copy())

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Callable[[Game, str], "Batch"], tuple[Game, str]]:
        return _unpickle, (self._game, self._native.pickle())

    def _action_ids(self, actions: ArrayLike) -> NDArray[np.int64]:
        try:
            ids = np.asarray(actions)
        except ValueError:
            raise SetupError(f"actions must be {self.size} integers, not nested lists") from None
        if ids.shape != (self.size,):
            raise SetupError(f"actions must have the shape ({self.size},), not {ids.shape}")
        if ids.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {ids.dtype}")
        return np.require(ids, np.int64, ["C", "A"])

    def _orders(self, order: _Order) -> NDArray[np.uint8]:
        return np.full(self.size, order.value, np.uint8)

    def _advance(
        self, orders: NDArray[np.uint8], numbers: NDArray[np.int64], out: BatchStep | None
    ) -> BatchStep:
        out = self._blank() if out is None else out
        require(out, BatchStep, "out")
        self._native.advance(orders, numbers, out)
        return out

    def _blank(self) -> BatchStep:
        size, seats, layout = self.size, self._game.num_players, self.layout
        return BatchStep(
            observations=np.empty((size, layout.size), layout.dtype),
            masks=np.zeros((size, self._game.num_actions), np.bool_),
            players=np.empty(size, np.int64),
            rewards=np.empty((size, seats), np.float32),
            terminated=np.zeros(size, np.bool_),
            truncated=np.zeros(size, np.bool_),
            final_scores=np.empty((size, seats), np.int32),
            final_observations={},
        )

    def __repr__(self) -> str:
        return f"<Batch of {self.size} games of {self._game!r}>"


def _engine_options(
    game: Game,
    layout: int | None,
    opponents: Bot | Sequence[Bot] | None,
    seat: int | None,
    *,
    waits_at_end: bool = False,
) -> str:
    bots = () if opponents is None else _opponents.one_for_each_seat(game, opponents)
    options = {
        "layout": None if layout is None else game.layout(layout).version,
        "opponents": [_opponents.for_the_engine(bot, game) for bot in bots],
        "seat": _opponents.to_seat(game, seat),
        "waits_at_end": waits_at_end,
    }
    return json.dumps(options)


def _unpickle(game: Game, text: str) -> Batch:
    return Batch._around(game, _native.Batch.unpickle(game._rules, text))
