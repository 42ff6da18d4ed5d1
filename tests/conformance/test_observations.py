"""Observations."""

import numpy as np
import pytest

import astroludo
from astroludo import _native
from conformance.games import midgame, samples, walk


def test_the_layout_names_every_value_once(game):
    layout = game.observation_layout
    parts = layout.split(np.arange(layout.size))
    assert np.concatenate([part.ravel() for part in parts.values()]).tolist() == [
        *range(layout.size)
    ]
    for part in layout.parts:
        assert parts[part.name].shape == part.shape
        assert len(set(part.columns)) == part.shape[-1]
    batch = layout.split(np.zeros((5, layout.size)))
    assert [part.shape for part in batch.values()] == [(5, *it.shape) for it in layout.parts]


def test_an_observation_shows_only_what_the_seat_sees(game):
    for index, state in enumerate(samples(game, 1, 60, manual_chance=True)):
        for seat in range(game.num_players):
            observation = state.observation(seat)
            assert (observation.dtype, observation.shape) == (
                np.float32,
                (game.observation_layout.size,),
            )
            assert np.isfinite(observation).all()
            assert np.array_equal(observation, state.determinize(seat, index).observation(seat))


def test_values_stay_within_the_layouts_bounds(game):
    layout = game.observation_layout
    low, high = layout.low, layout.high
    assert (low.dtype, low.shape, high.shape) == (np.float32, (layout.size,), (layout.size,))
    assert (low < high).all()
    # Wider bounds would lose the smallest step, 1/256, when they are scaled to -1 and 1.
    assert (high - low).max() <= 256
    for seed in range(3):
        state = game.new_state(manual_chance=True)
        for index, action in enumerate(_native.biased_steps(state, seed, 2000)[0]):
            state.apply(action)
            observation = state.observation(index % game.num_players)
            assert (low <= observation).all()
            assert (observation <= high).all()


def test_an_observation_tells_apart_all_that_the_view_does(game):
    """Siblings differ in the least that a step can change."""
    views = {}
    for state in samples(game, 2, 50, manual_chance=True):
        for action in state.legal_actions()[:40]:
            state.apply(action)
            view = state.view(1)
            assert views.setdefault(state.observation(1).tobytes(), view) == view
            state.undo()
    assert len(views) > 200


def test_out_is_overwritten_and_returned(game):
    out = np.full(game.observation_layout.size, 7, np.float32)
    state = midgame(game)
    assert state.observation(0, out=out) is out
    assert np.array_equal(out, state.observation(0))


def test_a_wrong_out_is_refused(game):
    size, state = game.observation_layout.size, game.new_state(1)
    frozen = np.zeros(size, np.float32)
    frozen.flags.writeable = False
    for out in (np.zeros(size + 1, np.float32), np.zeros(2 * size, np.float32)[::2], frozen):
        with pytest.raises(astroludo.SetupError, match="out"):
            state.observation(0, out)
    for out in (np.zeros(size), [0.0] * size):
        with pytest.raises(TypeError, match="float32"):
            state.observation(0, out)
    with pytest.raises(TypeError, match="seat"):
        state.observation(None)


@pytest.mark.parametrize("name", ["carcassonne", "constellations"])
def test_seats_count_from_the_observer_and_cells_follow_the_action_ids(name):
    game = astroludo.make(name, players=3)
    layout = game.observation_layout
    for state in walk(game, 3):
        parts, cells = layout.split(state.observation(2)), state.view(2).cells
        assert (parts["players"][:, 1] * 64).tolist() == [state.scores[it] for it in (2, 0, 1)]
        assert (parts["cells"][: len(cells), :2] * 16).tolist() == [list(cell) for cell in cells]
        assert not parts["cells"][len(cells) :].any()
        first = {"carcassonne": 27, "constellations": 5}[name]
        for action in (it for it in state.legal_actions() if it >= first):
            row = (action - first) // 4 % len(parts["cells"])
            assert (cells[row], parts["cells"][row, 2]) == (state.decode_action(action).cell, 1)
