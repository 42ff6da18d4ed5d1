"""Batches."""

import copy
import dataclasses
import multiprocessing
import os
import pickle

import numpy as np
import pytest

import astroludo
from astroludo import ALL, Batch, IllegalMoveError, SetupError


def random_actions(step, rng):
    return (step.masks * (1 + rng.random(step.masks.shape, np.float32))).argmax(axis=1)


def arrays(step):
    return [getattr(step, field.name).copy() for field in dataclasses.fields(step)[:-1]]


def same(first, second):
    return all(map(np.array_equal, first, second))


def test_a_batch_plays_as_its_states_do(game):
    batch, rng, endings = Batch(game, 3, seed=1), np.random.default_rng(1), 0
    step = batch.reset()
    while endings < 5:
        states, actions = [batch.state(index) for index in range(3)], random_actions(step, rng)
        for index, state in enumerate(states):
            assert step.players[index] == state.player
            assert np.array_equal(step.observations[index], state.observation(state.player))
            assert np.array_equal(step.masks[index], state.action_mask())
        step = batch.step(actions)
        for index, state in enumerate(states):
            state.apply(actions[index])
            assert step.truncated[index] == state.is_truncated == (index in step.final_observations)
            assert step.terminated[index] == (state.is_over and not state.is_truncated)
            assert step.rewards[index] == pytest.approx(state.returns)
            assert step.final_scores[index].tolist() == [it * state.is_over for it in state.scores]
            if state.is_truncated:
                last = [state.observation(seat) for seat in range(game.num_players)]
                assert np.array_equal(step.final_observations[index], last)
            after = batch.state(index)
            assert after == (game.new_state(after.seed) if state.is_over else state)
            assert (after.seed != state.seed) == state.is_over
            endings += state.is_over


def test_threads_and_out_change_nothing(game):
    plain, other = Batch(game, 9, seed=2), Batch(game, 9, seed=2, threads=3)
    step, out, rng = plain.reset(), other.reset(), np.random.default_rng(2)
    for _ in range(170):
        before, kept, actions = step, arrays(step), random_actions(step, rng)
        step = plain.step(actions)
        assert other.step(actions.tolist(), out=out) is out
        assert same(arrays(step), arrays(out))
        assert step.final_observations.keys() == out.final_observations.keys()
        assert same(arrays(before), kept)


@pytest.mark.parametrize("threads", [1, 2])
def test_one_illegal_action_refuses_the_whole_step(game, threads):
    batch = Batch(game, 6, seed=3, threads=threads)
    step = batch.reset()
    before, kept = [batch.state(index) for index in range(6)], arrays(step)
    actions = step.masks.argmax(axis=1)
    actions[4], actions[5] = step.masks[4].argmin(), -1
    with pytest.raises(IllegalMoveError, match="game 4: "):
        batch.step(actions, out=step)
    assert [batch.state(index).history(ALL) for index in range(6)] == [
        it.history(ALL) for it in before
    ]
    assert same(arrays(step), kept)


def test_batches_with_different_seeds_share_no_games(game):
    seeds = []
    for seed in range(6):
        batch = Batch(game, 20, seed=seed)
        for _ in range(3):
            batch.reset()
            seeds += [batch.state(index).seed for index in range(20)]
    assert len(set(seeds)) == len(seeds)


def test_a_state_of_a_batch_is_a_copy(game):
    batch = Batch(game, 2, seed=1)
    state = batch.state(1)
    state.apply(state.legal_actions()[0])
    assert batch.state(1) != state


def test_bad_arguments_are_refused(game):
    for size in (0, 10**9):
        with pytest.raises(SetupError, match="size"):
            Batch(game, size, seed=1)
    batch = Batch(game, 2, seed=1)
    actions = batch.reset().masks.argmax(axis=1)
    with pytest.raises(SetupError, match="shape"):
        batch.step(actions[:1])
    with pytest.raises(TypeError, match="integers"):
        batch.step(actions + 0.5)
    with pytest.raises(SetupError, match="observations"):
        batch.step(actions, out=Batch(game, 3, seed=1).reset())
    with pytest.raises(SetupError, match="index"):
        batch.state(2)


def test_a_game_with_no_decision_cannot_be_batched():
    tiles = astroludo.carcassonne.TileSet("lonely", "a", (astroludo.carcassonne.Tile("a"),))
    with pytest.raises(SetupError, match="before anyone has a move"):
        Batch(astroludo.carcassonne.Game(tiles=tiles), 2, seed=1)


def pickled(batch):
    return pickle.loads(pickle.dumps(batch))


@pytest.mark.parametrize("duplicate", [Batch.copy, copy.copy, copy.deepcopy, pickled])
def test_a_copy_is_independent_and_plays_the_same_games(game, duplicate):
    batch, rng = Batch(game, 3, seed=4, threads=2), np.random.default_rng(4)
    step = batch.reset()
    for _ in range(150):
        step = batch.step(random_actions(step, rng))
    twin, before = duplicate(batch), batch.state(2)
    played = []
    for _ in range(150):
        actions = random_actions(step, rng)
        step = batch.step(actions)
        played.append((actions, step))
    assert (twin.game, twin.size, twin.state(2).record()) == (game, 3, before.record())
    assert all(same(arrays(twin.step(actions)), arrays(step)) for actions, step in played)
    assert same(arrays(twin.reset()), arrays(batch.reset()))


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [('"format":1', '"format":2', "upgrade"), ('"decisions":[]', '"decisions":[9999]', "game 0")],
)
def test_a_damaged_pickle_is_refused(game, old, new, complaint):
    load, (_, text) = Batch(game, 2, seed=1).__reduce__()
    with pytest.raises(astroludo.RecordError, match=complaint):
        load(game, text.replace(old, new))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_threads_survive_a_fork():
    game = astroludo.make("constellations")
    batch, unused = Batch(game, 64, seed=5, threads=2), [Batch(game, 2, seed=5, threads=2)]
    actions = batch.reset().masks.argmax(axis=1)
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()

    def step_in_child():
        unused.clear()
        theirs.send(arrays(batch.step(actions)))

    child = context.Process(target=step_in_child)
    child.start()
    try:
        assert ours.poll(20), "the child hangs"
        assert same(ours.recv(), arrays(batch.step(actions)))
    finally:
        child.kill()
        child.join()
