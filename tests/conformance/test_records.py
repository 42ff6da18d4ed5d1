"""Records."""

import json
import pickle

import pytest

from astroludo import ALL, Record, RecordError
from conformance.games import finish, midgame, walk


def test_a_record_survives_a_file_and_a_pickle(game, tmp_path):
    state = finish(game.new_state(1))
    record = state.record()
    record.save(tmp_path / "game.json")
    assert Record.load(tmp_path / "game.json") == record == pickle.loads(pickle.dumps(record))
    assert list(record.steps) == state.history(ALL)
    assert json.loads(record.to_json()) == {
        "format": 1,
        "game": game.name,
        "rules": 1,
        "options": game.options,
        "steps": list(record.steps),
    }
    replayed = record.replay()
    assert (replayed, replayed.manual_chance) == (state, True)
    assert replayed.events(ALL) == state.events(ALL)


def test_replay_applies_exactly_that_many_steps(game):
    states = [state.copy() for state in walk(game, 2, manual_chance=True)]
    record = states[-1].record()
    for upto in (0, 1, 2, 63, 64, 65, len(record.steps)):
        assert record.replay(upto) == states[upto]
    for upto in (-1, len(record.steps) + 1):
        with pytest.raises(RecordError, match=f"the record has {len(record.steps)}"):
            record.replay(upto)


def test_an_unusual_start_is_recorded(game):
    position = midgame(game).to_dict()
    state = finish(game.state_from_dict(position, seed=1))
    record = Record.from_json(state.record().to_json())
    assert record.start == position
    assert record.replay() == state


def test_a_bad_step_is_named(game):
    steps = midgame(game).record().steps
    with pytest.raises(RecordError, match='step 11: "dance" is not a move'):
        Record(game, (*steps[:10], "dance")).replay()
    whole = finish(game.new_state(1)).record().steps
    with pytest.raises(RecordError, match=f"step {len(whole) + 1}: .* the game is over"):
        Record(game, (*whole, whole[-1])).replay()


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"format": 2, "novelty": 1}, "upgrade"),
        ({"rules": 2}, "upgrade"),
        ({"game": "chess"}, "chess"),
        ({"stpes": []}, "stpes"),
        ({"options": {"playres": 3}}, "playres"),
        ({"options": {"players": 9}}, "players"),
        ({"steps": "pass"}, "steps"),
        ({"steps": ["pass", 7]}, r"steps\[1\]"),
    ],
)
def test_a_bad_record_names_its_fault(game, change, complaint):
    data = json.loads(game.new_state(1).record().to_json())
    with pytest.raises(RecordError, match=complaint):
        Record.from_json(json.dumps(data | change))
