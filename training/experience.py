"""Turns games of self-play into inputs and targets, by TD(lambda)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from astroludo import Network, Samples


class Experience(NamedTuple):
    """A row for each seat, each time that the move passed to another."""

    heuristics: NDArray[np.float32]
    targets: NDArray[np.float32]
    """The seat's chance to win, as what came after suggests."""
    wins: NDArray[np.float32]
    """Its share of the win in the end."""


def learn_from(samples: Samples, network: Network, trace: float) -> Experience:
    """Each target blends the network's opinions of the later turns with the game's result."""
    is_same_game = samples.games[:-1] == samples.games[1:]
    turns = samples[np.flatnonzero(is_same_game & (samples.players[:-1] != samples.players[1:]))]

    # Samples count the seats from the mover. To follow a seat through a game, undo that.
    seats = samples.game.num_players
    by_seat = np.arange(len(turns))[:, None], (np.arange(seats) - turns.players[:, None]) % seats
    heuristics, returns = turns.heuristics[by_seat], turns.returns[by_seat]
    wins = _shares(returns >= returns.max(axis=1, keepdims=True))
    chances = _shares(1 / (1 + np.exp(-np.clip(network.log_odds(heuristics), -30, 30))))

    targets = wins.copy()
    ends = np.flatnonzero(np.append(turns.games[:-1] != turns.games[1:], True))
    starts, rows = np.append(0, ends[:-1] + 1), ends
    # All games at once, each from its end.
    while (has_earlier := rows > starts).any():
        starts, rows = starts[has_earlier], rows[has_earlier] - 1
        targets[rows] = (1 - trace) * chances[rows + 1] + trace * targets[rows + 1]
    return Experience(heuristics.reshape(wins.size, -1), targets.ravel(), wins.ravel())


def _shares(amounts: NDArray[np.float32] | NDArray[np.bool_]) -> NDArray[np.float32]:
    return np.asarray(amounts / amounts.sum(axis=1, keepdims=True), np.float32)
