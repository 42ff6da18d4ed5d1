"""Training data from a `Batch`: each decision, with the return that its player went on to get.

python examples/self_play.py
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import astroludo


class Episode(NamedTuple):
    """One game, with a row for each decision."""

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    actions: NDArray[np.int64]
    players: NDArray[np.int64]
    returns: NDArray[np.float32]


def policy(step: astroludo.BatchStep, rng: np.random.Generator) -> NDArray[np.int64]:
    """Uniform over the legal actions. A network would read `step.observations` here."""
    noise = rng.random(step.masks.shape, dtype=np.float32)
    actions: NDArray[np.int64] = np.where(step.masks, noise, -1).argmax(axis=1)
    return actions


def self_play(game: astroludo.Game, size: int, seed: int) -> Iterator[Episode]:
    """Yields games as they finish, without end."""
    batch, rng = astroludo.Batch(game, size, seed=seed), np.random.default_rng(seed)
    rows: list[list[tuple[object, ...]]] = [[] for _ in range(size)]
    step = batch.reset()
    while True:
        actions = policy(step, rng)
        for index, row in enumerate(
            zip(step.observations, step.masks, actions, step.players, strict=True)
        ):
            rows[index].append(row)
        step = batch.step(actions)
        # The rewards are of the game that ended, while the observations already show the next.
        for ended in np.flatnonzero(step.terminated | step.truncated):
            observations, masks, chosen, players = map(np.array, zip(*rows[ended], strict=True))
            yield Episode(observations, masks, chosen, players, step.rewards[ended, players])
            rows[ended] = []


if __name__ == "__main__":
    episodes = self_play(astroludo.make("carcassonne"), size=16, seed=1)
    for _ in range(32):
        episode = next(episodes)
        print(episode.observations.shape, "return of seat 0:", episode.returns[0])
