"""The built-in bots."""

import pickle
from collections import Counter

import pytest

from astroludo import IllegalMoveError, SetupError
from astroludo.bots import Bot, Greedy, Random, Search
from conformance.games import finish, first_chance_step, midgame, samples

BOTS = [Random(), Greedy(), Search(40)]


@pytest.mark.parametrize("bot", BOTS, ids=repr)
def test_a_bot_plays_a_legal_move_that_depends_on_no_secret(game, bot):
    assert isinstance(bot, Bot)
    assert pickle.loads(pickle.dumps(bot)) == bot
    for seed, state in enumerate(samples(game, 1, 40)[:-1]):
        before = state.copy()
        action = bot.choose(state, seed)
        assert action in state.legal_actions()
        assert state == before
        assert action == bot.choose(state.determinize(state.player, 99), seed)


@pytest.mark.parametrize("bot", BOTS, ids=repr)
def test_a_bot_needs_a_decision(game, bot):
    for state in (first_chance_step(game), finish(game.new_state(1))):
        with pytest.raises(IllegalMoveError):
            bot.choose(state, 1)


def test_random_is_uniform(game):
    state = max(samples(game, 1, 40), key=lambda it: min(4, len(it.legal_actions())))
    actions = state.legal_actions()
    assert len(actions) > 1
    counts = Counter(Random().choose(state, seed) for seed in range(400 * len(actions)))
    assert all(310 < counts[action] < 490 for action in actions)


def test_an_analysis_accounts_for_its_simulations(game):
    for state in samples(game, 2, 4)[:-1]:
        analysis = Search(300).analyze(state, 5)
        assert list(analysis.actions) == state.legal_actions()
        assert analysis.simulations == 300
        assert analysis.visits[analysis.actions.index(analysis.best)] == max(analysis.visits)
        assert analysis.best == Search(300).choose(state, 5)
        for visits, value in zip(analysis.visits, analysis.values, strict=True):
            assert value is None if visits == 0 else -1 <= value <= 1


def test_a_search_stops_at_whichever_budget_comes_first(game):
    state = midgame(game)
    assert Search(50, seconds=3600).analyze(state, 1).simulations == 50
    assert 0 < Search(10**8, seconds=0.01).analyze(state, 1).simulations < 10**8


def test_a_search_releases_the_gil_and_stops_on_ctrl_c(game, ctrl_c):
    state = midgame(game)
    ctrl_c(lambda: Search(seconds=3600).analyze(state, 1))


@pytest.mark.parametrize(
    "budget", [{"simulations": 0}, {"seconds": -1}, {"seconds": float("nan")}, {"exploration": 0}]
)
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(SetupError, match=next(iter(budget))):
        Search(**budget)
