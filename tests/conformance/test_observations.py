"""Observations, in every layout that a game has."""

import numpy as np
import pytest

import astroludo
from conformance.games import CASES, build, fuzzed, layouts, midgame, samples, varied, walk
from conformance.look_alikes import twins

every_layout = pytest.mark.parametrize(
    ("game", "layout"),
    [
        pytest.param(build(case), layout, id=f"{case}-layout{layout.version}")
        for case in CASES
        for layout in layouts(build(case))
    ],
)


@every_layout
def test_the_layout_names_every_value_once(game, layout):
    parts = layout.split(np.arange(layout.size))
    assert np.concatenate([part.ravel() for part in parts.values()]).tolist() == [
        *range(layout.size)
    ]
    for part in layout.parts:
        assert parts[part.name].shape == part.shape
        assert len(set(part.columns)) == part.shape[-1]
    batch = layout.split(np.zeros((5, layout.size)))
    assert [part.shape for part in batch.values()] == [(5, *it.shape) for it in layout.parts]


def test_the_default_is_the_oldest_layout(game):
    state, oldest = midgame(game), layouts(game)[0]
    assert game.observation_layout == oldest
    assert np.array_equal(state.observation(0), state.observation(0, layout=oldest.version))


@every_layout
def test_an_observation_shows_only_what_the_seat_sees(game, layout):
    dtype = {1: np.float32, 2: np.int8}[layout.version]
    for index, state in enumerate([*samples(game, 1, 60, manual_chance=True), *varied(game)]):
        for seat in range(game.num_players):
            observation = state.observation(seat, layout=layout.version)
            assert (observation.dtype, observation.shape) == (dtype, (layout.size,))
            assert np.isfinite(observation).all()
            twin = state.determinize(seat, index)
            assert np.array_equal(observation, twin.observation(seat, layout=layout.version))


@every_layout
def test_states_that_look_alike_have_one_observation(game, layout):
    for *pair, seat in twins(game, [midgame(game)]):
        assert np.array_equal(*(it.observation(seat, layout=layout.version) for it in pair))


@every_layout
def test_values_stay_within_the_layouts_bounds(game, layout):
    low, high = layout.low, layout.high
    assert (low.dtype, low.shape, high.shape) == (layout.dtype, (layout.size,), (layout.size,))
    assert (low < high).all()
    # Wider bounds would lose the smallest step, 1/256, when they are scaled to -1 and 1.
    assert (high.astype(float) - low).max() <= 256
    for seed in range(3):
        for index, state in enumerate(fuzzed(game, seed, 2000)):
            observation = state.observation(index % game.num_players, layout=layout.version)
            assert (low <= observation).all()
            assert (observation <= high).all()


def test_the_oldest_layout_tells_apart_all_that_the_view_does(game):
    """Siblings differ in the least that a step can change."""
    views = {}
    for state in samples(game, 2, 50, manual_chance=True):
        for action in state.legal_actions()[:40]:
            state.apply(action)
            view = state.view(1)
            assert views.setdefault(state.observation(1).tobytes(), view) == view
            state.undo()
    assert len(views) > 200


@every_layout
def test_out_is_overwritten_and_returned(game, layout):
    out = np.full(layout.size, 7, layout.dtype)
    state = midgame(game)
    assert state.observation(0, out=out, layout=layout.version) is out
    assert np.array_equal(out, state.observation(0, layout=layout.version))


@every_layout
def test_a_wrong_out_is_refused(game, layout):
    size, dtype, state = layout.size, layout.dtype, game.new_state(1)
    frozen = np.zeros(size, dtype)
    frozen.flags.writeable = False
    for out in (np.zeros(size + 1, dtype), np.zeros(2 * size, dtype)[::2], frozen):
        with pytest.raises(astroludo.SetupError, match="out"):
            state.observation(0, out, layout=layout.version)
    of_the_other_layout = np.zeros(size, np.int8 if layout.version == 1 else np.float32)
    for out in (np.zeros(size), [0.0] * size, of_the_other_layout):
        with pytest.raises(TypeError, match=dtype.name):
            state.observation(0, out, layout=layout.version)
    with pytest.raises(TypeError, match="seat"):
        state.observation(None, layout=layout.version)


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
