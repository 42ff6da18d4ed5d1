"""Measures how many games paired deals save, and prints a Markdown table.

The variance of a win rate is compared with that of as many independent games in the same seats.
The figures do not depend on the machine.
"""

import numpy as np

from astroludo import GAMES, State, make, run_match
from astroludo.bots import Bot, Greedy, Random, Search


class Slipping:
    """Greedy, but for one random move in 50: a bot and its next version."""

    def choose(self, state: State, seed: int) -> int:
        return (Greedy() if seed % 50 else Random()).choose(state, seed)


def saving(name: str, bot: Bot, games: int) -> str:
    """With the 95% margin of the measurement."""
    game = make(name)
    bots = [bot, *[Greedy()] * (game.num_players - 1)]
    match = run_match(game, bots, games=games, seed=1, paired=True)
    wins = [1 / len(it.winners) if 0 in it.winners else 0 for it in match.games]
    by_deal = np.reshape(wins, (-1, game.num_players))
    excess = by_deal - by_deal.mean(axis=0)
    paired, independent = excess.sum(axis=1) ** 2, (excess**2).sum(axis=1)
    ratio = paired.mean() / independent.mean()
    error = (paired - ratio * independent).std() / independent.mean() / np.sqrt(len(by_deal))
    return f"{1 - ratio:.0%} ± {1.96 * error:.0%} | {match.win_rates[0]:.0%}"


if __name__ == "__main__":
    print("| Game | Saved, like bots | Win rate | Saved, unlike bots | Win rate |")
    print("| --- " * 5 + "|")
    for name in GAMES:
        print(f"| {name} | {saving(name, Slipping(), 4000)} | {saving(name, Search(4), 2000)} |")
