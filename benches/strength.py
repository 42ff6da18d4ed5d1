"""Measures the built-in bots against each other, and prints a Markdown table.

The exit status is 1 if a target is missed. The figures do not depend on the machine.
"""

import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor

from astroludo import Game, MatchResult, make, run_match, starfarers
from astroludo.bots import Bot, Greedy, Random, Search
from measuring import Row, print_table, refuse_debug_build

# Apart from the small seeds on which the heuristics were tuned.
SEED = 2**32
# With two players: the percentage that Greedy must win against Random, and Search against Greedy.
TARGETS = {"carcassonne": (90, 65), "carcassonne_classic": (99, 70), "constellations": (90, 65)}


def play(game: Game, bot: Bot, rival: Bot, games: int, executor: Executor) -> MatchResult:
    bots = [bot, *[rival] * (game.num_players - 1)]
    return run_match(game, bots, games=games, seed=SEED, executor=executor)


def win_rate(match: MatchResult, target: float) -> Row:
    (low, high), (own, *others) = match.confidence_intervals()[0], match.mean_scores
    rivals = f"{len(others)} {match.names[1]}" if others[1:] else match.names[1]
    return Row(
        f"{match.names[0]} against {rivals}, {match.game.name}",
        100 * match.win_rates[0],
        "% won",
        (">=", target),
        f"{low:.1%} to {high:.1%} in {len(match.games):,} games,"
        f" mean scores {own:.1f} to {sum(others) / len(others):.1f}",
    )


def rows(executor: Executor) -> Iterator[Row]:
    for name, (greedy, search) in TARGETS.items():
        yield win_rate(play(make(name), Greedy(), Random(), 1000, executor), greedy)
        yield win_rate(play(make(name), Search(), Greedy(), 400, executor), search)

    game = starfarers.Game(players=4)
    yield win_rate(play(game, Greedy(), Random(), 1000, executor), 90)
    match = play(game, Greedy(), Greedy(), 1000, executor)
    on_points = len(match.games) - match.truncated
    yield Row(
        "4 Greedy, starfarers",
        100 * on_points / len(match.games),
        "% end on points",
        (">=", 99),
        f"{on_points:,} of {len(match.games):,} games",
    )
    yield win_rate(play(game, Search(), Greedy(), 400, executor), 35)


if __name__ == "__main__":
    refuse_debug_build()
    with ProcessPoolExecutor() as pool:
        sys.exit(print_table(rows(pool)))
