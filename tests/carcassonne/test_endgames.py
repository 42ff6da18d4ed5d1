"""A search finds what trying everything finds: with draws, with dice, and with three players."""

import numpy as np
import pytest

from astroludo.bots import Greedy, Search
from carcassonne.endgames import puzzles

pytestmark = pytest.mark.slow

# The players, the decisions that have been made, and how many puzzles. Even decisions place a tile.
PLACEMENTS = [(2, 2, 4), (3, 2, 4)]
ALL = [*PLACEMENTS, (2, 1, 2), (3, 1, 2), (3, 3, 4)]


def zeros(players):
    return lambda leaves: (np.zeros(leaves.masks.shape), np.zeros((len(leaves), players)))


@pytest.mark.parametrize("case", ALL, ids=str)
def test_with_zeros_it_finds_the_best_move(case):
    # After one decision the whole tree is some thirty times as large.
    bot = Search(300_000 if case[1] == 1 else 30_000, evaluator=zeros(case[0]), batch_size=32)
    for seed, (state, best) in enumerate(puzzles(*case)[1]):
        assert bot.choose(state, seed) in best


@pytest.mark.parametrize("case", PLACEMENTS, ids=str)
def test_with_exact_values_one_try_of_each_placement_is_enough(case):
    solver, found = puzzles(*case)
    for seed, (state, best) in enumerate(found):
        moves = state.legal_actions()
        analysis = Search(len(moves), evaluator=solver.evaluator).analyze(state, seed)
        assert analysis.best in best
        exact = [solver.after(state, it).mean[state.player] for it in moves]
        assert analysis.values == pytest.approx(exact, abs=1e-6)


@pytest.mark.parametrize("case", ALL, ids=str)
def test_with_an_exact_policy_it_needs_no_simulation(case):
    solver, found = puzzles(*case)

    def exact(leaves):
        logits, values = solver.evaluator(leaves)
        for row, state in enumerate(map(leaves.state, range(len(leaves)))):
            for action in state.legal_actions():
                logits[row, action] = 100 * solver.after(state, action).mean[state.player]
        return logits, values

    for seed, (state, best) in enumerate(found):
        analysis = Search(0, evaluator=exact).analyze(state, seed)
        assert analysis.best in best
        assert analysis.value == pytest.approx(solver.value(state).mean[state.player], abs=1e-6)


def test_the_puzzles_need_a_search():
    found = [it for case in ALL for it in puzzles(*case)[1]]
    assert any(Greedy().choose(state, 1) not in best for state, best in found)
    blind = (Search(0, evaluator=zeros(it.game.num_players)).choose(it, 1) for it, _ in found)
    assert sum(map(set.__contains__, (best for _, best in found), blind)) < len(found) / 2
