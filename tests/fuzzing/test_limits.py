"""Input past a limit is refused, and in little memory."""

import functools
import itertools
import json
import os
import threading
import tracemalloc

import pytest

import astroludo
from astroludo import NotationError, Record, RecordError, SetupError
from astroludo.carcassonne import Game, TileSet
from astroludo.constellations import CardSet

MIB = 1 << 20
HEADER = '{"format": 1, "game": "carcassonne", "rules": 1, '


def peak_bytes_of_refusal(call, error, complaint):
    tracemalloc.start()
    try:
        with pytest.raises(error, match=complaint):
            call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("kind", "error"), [(Record, RecordError), (TileSet, SetupError), (CardSet, SetupError)]
)
def test_a_huge_file_is_refused_unread(kind, error, tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(200 * MIB)
    assert peak_bytes_of_refusal(lambda: kind.load(tmp_path / "huge"), error, "MiB") < MIB // 2


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
@pytest.mark.parametrize("padding", [0, MIB])
def test_a_pipe_is_read_up_to_the_limit(padding, tmp_path):
    pipe, text = tmp_path / "pipe", TileSet.builtin().to_toml().ljust(padding + 1)
    os.mkfifo(pipe)
    threading.Thread(target=pipe.write_text, args=[text], daemon=True).start()
    if padding:
        with pytest.raises(SetupError, match="1 MiB"):
            TileSet.load(pipe)
    else:
        assert TileSet.load(pipe) == TileSet.builtin()


def test_a_small_file_takes_little_memory(tmp_path):
    (tmp_path / "small").write_text("{}")
    assert peak_bytes_of_refusal(lambda: Record.load(tmp_path / "small"), RecordError, "key") < MIB


def test_a_record_may_be_as_long_as_the_limit_and_no_longer():
    def text(steps):
        return HEADER + '"steps": [' + '"", ' * (steps - 1) + '""]}'

    assert len(Record.from_json(text(2_000_000)).steps) == 2_000_000
    with pytest.raises(RecordError, match="at most 2000000 steps"):
        Record.from_json(text(2_000_001))


def test_a_game_of_the_most_turns_allowed_is_within_the_limits():
    game = astroludo.make("starfarers", max_turns=10_000, victory_points=100)
    state = game.new_state(1)
    while not state.is_over:
        state.apply(state.legal_actions()[0])
    assert state.is_truncated
    assert Record.from_json(state.record().to_json()).replay() == state


@pytest.mark.parametrize(("opener", "closer"), ["[]", ('{"a":', "}")])
@pytest.mark.parametrize("key", ["options", "start", "steps", "extra"])
def test_deep_json_is_refused(key, opener, closer):
    nest = opener * 100_000 + "1" + closer * 100_000
    steps = "" if key == "steps" else '"steps": [], '
    with pytest.raises(RecordError, match=key):
        Record.from_json(f'{HEADER}{steps}"{key}": {nest}}}')


@pytest.mark.parametrize(
    "text",
    [
        "a = " + "[" * 100_000,
        "a = " + "{a=" * 100_000,
        "a." * 100_000 + "a = 1",
        "[a" + ".a" * 100_000 + "]",
    ],
    ids=["arrays", "tables", "keys", "headers"],
)
def test_deep_toml_is_refused(text):
    with pytest.raises(SetupError, match="TOML"):
        TileSet.from_toml(text)


def test_deep_or_circular_python_data_is_refused():
    deep, circle = functools.reduce(lambda inner, _: [inner], range(5000), []), []
    circle.append(circle)
    for data in (deep, circle):
        with pytest.raises(SetupError):
            Game().state_from_dict({"format": 1, "tiles": data})


def test_an_oversized_position_is_refused():
    position = Game().new_state(1).to_dict()
    position["tiles"] *= 50_000
    assert len(json.dumps(position)) > MIB
    with pytest.raises(SetupError, match="1 MiB"):
        Game().state_from_dict(position)


def test_a_record_too_long_to_load_is_not_written():
    with pytest.raises(RecordError, match="at most 2000000 steps"):
        Record(Game(), itertools.repeat("pass", 2_000_001)).to_json()


def test_an_oversized_move_is_refused_in_a_short_message(name):
    with pytest.raises(NotationError, match="at most 1000 bytes") as refusal:
        astroludo.make(name).parse_move("pass" + " " * MIB)
    assert len(str(refusal.value)) < 200
