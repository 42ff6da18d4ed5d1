"""A search finds what trying everything finds: with draws, with dice, and with three players."""

import numpy as np
import pytest

from ai.endgames import puzzles
from astroludo.bots import Greedy, Search

CASES = pytest.mark.parametrize(
    ("players", "turns_left", "count"), [(2, 2, 8), (3, 2, 8), (2, 3, 3), (3, 3, 3)]
)


def zeros(leaves):
    return np.zeros(leaves.masks.shape), np.zeros((len(leaves), leaves.state(0).game.num_players))


@CASES
@pytest.mark.slow
def test_with_zeros_it_finds_the_best_move(players, turns_left, count):
    bot = Search(100_000, evaluator=zeros, batch_size=32)
    for seed, (state, best) in enumerate(puzzles(players, turns_left, count)[1]):
        assert bot.choose(state, seed) in best


@CASES
@pytest.mark.slow
def test_with_exact_values_one_try_of_each_placement_is_enough(players, turns_left, count):
    solver, found = puzzles(players, turns_left, count)
    placements = [it for it in found if str(it[0].legal_moves()[0]).startswith("place")]
    assert placements
    for seed, (state, best) in enumerate(placements):
        moves = state.legal_actions()
        analysis = Search(len(moves), evaluator=solver.evaluator).analyze(state, seed)
        assert analysis.best in best
        exact = [solver.after(state, it).mean[state.player] for it in moves]
        assert analysis.values == pytest.approx(exact, abs=1e-6)


@CASES
@pytest.mark.slow
def test_with_an_exact_policy_it_needs_no_simulation(players, turns_left, count):
    solver, found = puzzles(players, turns_left, count)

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


@pytest.mark.slow
def test_the_puzzles_need_a_search():
    found = [
        it for players in (2, 3) for it in puzzles(players, 2, 8)[1] + puzzles(players, 3, 3)[1]
    ]
    assert any(Greedy().choose(state, 1) not in best for state, best in found)
    blind = Search(2, evaluator=zeros)
    assert sum(blind.choose(state, 1) in best for state, best in found) < len(found) / 2
