"""The examples run, and do what they say."""

import importlib
import itertools
import runpy
from pathlib import Path

import numpy as np
import pytest

import astroludo
from ai.short_games import GAMES

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    return importlib.import_module


@pytest.mark.parametrize(("name", "games"), [("own_bot", 10), ("expectimax", 6)])
def test_the_bots_beat_random(example, name, games):
    low, _ = example(name).main(games).confidence_intervals()[0]
    assert low > 0.5


def test_the_afterstates_bot_is_short_and_wins_95_games_in_100(example):
    assert len((EXAMPLES / "afterstates_bot.py").read_text().splitlines()) < 30
    low, _ = example("afterstates_bot").main(100).confidence_intervals()[0]
    assert low >= 0.95


def test_expectimax_weighs_a_battle_by_its_dice(example):
    game = astroludo.make("carcassonne")
    record = astroludo.run_match(
        game, [astroludo.bots.Random()] * 2, games=10, seed=1, keep_records=True
    )
    record = next(it.record for it in record.games if "roll" in " ".join(it.record.steps))
    state = record.replay(next(n for n, step in enumerate(record.steps) if "roll" in step))
    leads = []
    for seed in range(2000):
        rolled = state.copy()
        rng = np.random.default_rng(seed)
        for _ in range(2):
            actions, odds = zip(*rolled.chance_outcomes(), strict=True)
            rolled.apply(rng.choice(actions, p=odds))
        leads.append(rolled.scores[0] - rolled.scores[1])
    assert np.std(leads) > 0
    error = 4 * np.std(leads) / np.sqrt(len(leads))
    assert example("expectimax").value(state, 0, 2) == pytest.approx(np.mean(leads), abs=error)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_self_play_yields_the_games_that_the_batch_played(example, game):
    episodes = list(itertools.islice(example("self_play").self_play(game, size=1, seed=3), 2))
    batch = astroludo.Batch(game, 1, seed=3)
    batch.reset()
    for episode in episodes:
        state = batch.state(0)
        for observation, mask, action, player, _ in zip(*episode, strict=True):
            assert player == state.player
            assert np.array_equal(observation, state.observation(player))
            assert np.array_equal(mask, state.action_mask())
            state.apply(action)
            batch.step([action])
        assert state.is_over
        assert episode.returns == pytest.approx([state.returns[it] for it in episode.players])


def test_self_play_runs_as_a_script(capsys):
    runpy.run_path(str(EXAMPLES / "self_play.py"), run_name="__main__")
    assert len(capsys.readouterr().out.splitlines()) == 32
