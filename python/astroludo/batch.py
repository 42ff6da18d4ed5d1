"""Many games in step, for reinforcement learning."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from astroludo import _native
from astroludo.errors import SetupError
from astroludo.game import Game
from astroludo.state import State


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


class Batch:
    """`size` games that are stepped together in Rust. One that ends starts again at once."""

    __slots__ = ("_game", "_native", "_observation_size")

    def __init__(self, game: Game, size: int, *, seed: int, threads: int = 1) -> None:
        self._game = game
        self._native = _native.Batch(game._rules, size, seed, threads)
        self._observation_size = game.observation_layout.size

    @property
    def game(self) -> Game:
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
        ids = np.asarray(actions)
        if ids.shape != (self.size,):
            raise SetupError(f"actions must have the shape ({self.size},), not {ids.shape}")
        if ids.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {ids.dtype}")
        return self._advance(np.require(ids, np.int64, ["C", "A"]), out)

    def state(self, index: int) -> State:
        """A copy of one game, with its history."""
        return self._game._state(self._native.state(index))

    def _advance(self, actions: NDArray[np.int64] | None, out: BatchStep | None) -> BatchStep:
        out = self._blank() if out is None else out
        self._native.advance(actions, out)
        return out

    def _blank(self) -> BatchStep:
        size, seats = self.size, self._game.num_players
        return BatchStep(
            observations=np.empty((size, self._observation_size), np.float32),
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
