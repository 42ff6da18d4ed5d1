"""Evaluators for tests."""

import numpy as np

from astroludo import Network


def zeros(game):
    def evaluate(leaves):
        return np.zeros(leaves.masks.shape), np.zeros((len(leaves), game.num_players))

    return evaluate


def scrambled(game):
    """Its answers are a fixed and meaningless function of each observation."""
    rng = np.random.default_rng(0)
    logits, values = rng.normal(size=(61, game.num_actions)), rng.uniform(-1, 1, (59, 6))

    def evaluate(leaves):
        digest = leaves.observations.sum(axis=1, dtype=np.int64)
        return logits[digest % 61], values[digest % 59, : game.num_players]

    return evaluate


def random_network(game, seed=0, **settings):
    rng, inputs = np.random.default_rng(seed), len(game.heuristic_names)
    shapes = [(inputs, 40), (40, 7), (7, 1)]
    layers = [(rng.normal(0, 0.1, it), rng.normal(0, 0.1, it[1])) for it in shapes]
    return Network(game, layers, **{"breadth": 2, **settings})
