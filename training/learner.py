"""The network in JAX, and its gradient steps."""

from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

Layers: TypeAlias = list[tuple[jax.Array, jax.Array]]

BATCH = 512
_OPTIMIZER = optax.chain(optax.scale_by_adam(), optax.add_decayed_weights(0.01))
_LEAST_DEVIATION = 0.02
"""Keeps an input that hardly varies from being blown up."""


class Learner(NamedTuple):
    """All that the next step needs."""

    mean: jax.Array
    deviation: jax.Array
    """Inputs are standardized by these two."""
    layers: Layers
    optimizer: Any


def start(seed: int, hidden: tuple[int, ...], inputs: NDArray[np.float32]) -> Learner:
    """Random weights, for inputs like these."""
    rng, layers = np.random.default_rng(seed), []
    for rows, columns in pairwise([inputs.shape[1], *hidden, 1]):
        spread = np.sqrt(1 / rows) * (0.1 if columns == 1 else 1)
        layers.append((jnp.asarray(rng.normal(0, spread, (rows, columns))), jnp.zeros(columns)))
    deviation = jnp.maximum(inputs.std(axis=0), _LEAST_DEVIATION)
    return Learner(jnp.asarray(inputs.mean(axis=0)), deviation, layers, _OPTIMIZER.init(layers))


def log_odds(learner: Learner, inputs: jax.Array) -> jax.Array:
    values = (inputs - learner.mean) / learner.deviation
    for weights, biases in learner.layers[:-1]:
        values = jax.nn.relu(values @ weights + biases)
    weights, biases = learner.layers[-1]
    return (values @ weights + biases)[..., 0]


@jax.jit
def fit(learner: Learner, inputs: jax.Array, targets: jax.Array, rate: float) -> Learner:
    """A step of Adam on each of some batches."""

    def step(learner: Learner, batch: tuple[jax.Array, jax.Array]) -> tuple[Learner, None]:
        def loss(layers: Layers) -> Any:
            outputs = log_odds(learner._replace(layers=layers), batch[0])
            return optax.sigmoid_binary_cross_entropy(outputs, batch[1]).mean()

        gradients = jax.grad(loss)(learner.layers)
        changes, optimizer = _OPTIMIZER.update(gradients, learner.optimizer, learner.layers)
        layers = jax.tree.map(lambda it, change: it - rate * change, learner.layers, changes)
        return learner._replace(layers=layers, optimizer=optimizer), None

    fitted: Learner = jax.lax.scan(step, learner, (inputs, targets))[0]
    return fitted


def plain_layers(learner: Learner) -> list[tuple[jax.Array, jax.Array]]:
    """The same function of the raw inputs, as `astroludo.Network` takes it."""
    (weights, biases), *rest = learner.layers
    weights = weights / learner.deviation[:, None]
    return [(weights, biases - learner.mean @ weights), *rest]
