"""Fits the 21 pairs of weights with which `Search` evaluates Starfarers.

    python training/starfarers_weights.py

It is a logistic regression on the winners of four-player games between `Greedy` bots. Each asset
has a weight for the start of a game and one for its end, and a softmax turns the sums into chances.
"""

import click
import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

from astroludo import Network, SelfPlay, starfarers

ASSETS = """
    points odd_fame_piece reserve_draws income variety_of_income cards hand_worth colony_ships
    promise_of_colony_ships trade_ships promise_of_trade_ships promise_of_a_new_ship speed combat
    freight_pods nearness_to_clearing friendship_cards markers_at_risk markers_in_reach spaceports
    turns_to_wait
""".split()  # noqa: SIM905

GAMES_AT_ONCE = 200
ROWS_PER_GAME = 20
"""More from one game would say little more, since they share its winner."""


def positions(games: int, seed: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Rows by seats by assets, each early and then late; and each seat's share of the win."""
    game, rng = starfarers.Game(), np.random.default_rng(seed)
    names = game.heuristic_names
    greedy = Network(game, [([[0]], [0])], inputs=names[:1], breadth=0)
    play = SelfPlay(game, GAMES_AT_ONCE, simulations=0, seed=seed, threads=2, noise=False)
    inputs, wins = [], []
    for done in range(0, games, GAMES_AT_ONCE):
        count = min(GAMES_AT_ONCE, games - done)
        samples = play.run(greedy, games=count)
        handovers = np.flatnonzero(samples.players[:-1] != samples.players[1:])
        rows = samples[np.sort(rng.choice(handovers, ROWS_PER_GAME * count))]
        assets = rows.heuristics[..., [names.index(f"own_{it}") for it in ASSETS]]
        early = rows.heuristics[..., [names.index("share_to_go")]]
        inputs.append(np.concatenate([early * assets, (1 - early) * assets], axis=-1))
        has_won = rows.returns == rows.returns.max(axis=1, keepdims=True)
        wins.append(has_won / has_won.sum(axis=1, keepdims=True, dtype=np.float32))
    return np.concatenate(inputs), np.concatenate(wins)


def log_loss(weights: jax.Array, inputs: jax.Array, wins: jax.Array) -> jax.Array:
    return jnp.mean(optax.softmax_cross_entropy(inputs @ weights, wins))


@jax.jit
def newton_step(weights: jax.Array, inputs: jax.Array, wins: jax.Array) -> jax.Array:
    curvature = jax.hessian(log_loss)(weights, inputs, wins) + 1e-5 * jnp.eye(len(weights))
    step: jax.Array = jnp.linalg.solve(curvature, jax.grad(log_loss)(weights, inputs, wins))
    return weights - step


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(100), default=5000, show_default=True)
@click.option("--seed", type=click.IntRange(0, 2**63), default=1, show_default=True)
def main(games: int, seed: int) -> None:
    data, weights = positions(games, seed), jnp.zeros(2 * len(ASSETS))
    for _ in range(8):
        weights = newton_step(weights, *data)
    for name, start, end in zip(ASSETS, *weights.reshape(2, -1), strict=True):
        click.echo(f'    ("{name}", {start:.2f}, {end:.2f}),')
    loss = log_loss(weights, *map(jnp.asarray, positions(games // 5, seed + 1)))
    click.echo(f"The log loss on other games is {loss:.3f}. A blind guess has {np.log(4):.3f}.")


if __name__ == "__main__":
    main()
