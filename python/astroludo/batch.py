"""Many games in step, for reinforcement learning."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from astroludo import _native
from astroludo._arguments import require
from astroludo.errors import SetupError
from astroludo.game import Game, GameT_co, StateT_co
from astroludo.values import Move


@dataclass(frozen=True, slots=True, eq=False)
class BatchStep:
    """A row for each game. The first three arrays are of the decision now due; the rest tell of
    a game that has just ended there, and are zero if none has."""

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    players: NDArray[np.int64]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    final_scores: NDArray[np.int32]
    final_observations: dict[int, NDArray[np.float32]]
    """For each truncated game, by its index: every seat's last observation."""


class Batch(Generic[GameT_co]):
    """`size` games that are stepped together in Rust. One that ends starts again at once."""

    __slots__ = ("_game", "_native")

    def __init__(self, game: GameT_co, size: int, *, seed: int, threads: int = 1) -> None:
        require(game, Game, "game")
        self._game = game
        self._native = _native.Batch(game._rules, size, seed, threads)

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

    def reset(self, out: BatchStep | None = None) -> BatchStep:
        """Starts a new game in every place."""
        return self._advance(None, out)

    def step(self, actions: ArrayLike, out: BatchStep | None = None) -> BatchStep:
        """Plays one action in each game. If one is illegal, none is played.

        The result is fresh arrays, unless an earlier result is given as `out` to be overwritten.
        """
        try:
            ids = np.asarray(actions)
        except ValueError:
            raise SetupError(f"actions must be {self.size} integers, not nested lists") from None
        if ids.shape != (self.size,):
            raise SetupError(f"actions must have the shape ({self.size},), not {ids.shape}")
        if ids.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {ids.dtype}")
        return self._advance(np.require(ids, np.int64, ["C", "A"]), out)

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

    def _advance(self, actions: NDArray[np.int64] | None, out: BatchStep | None) -> BatchStep:
        out = self._blank() if out is None else out
        require(out, BatchStep, "out")
        self._native.advance(actions, out)
        return out

    def _blank(self) -> BatchStep:
        size, seats = self.size, self._game.num_players
        return BatchStep(
            observations=np.empty((size, self._game.observation_layout.size), np.float32),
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


def _unpickle(game: Game, text: str) -> Batch:
    return Batch._around(game, _native.Batch.unpickle(game._rules, text))
