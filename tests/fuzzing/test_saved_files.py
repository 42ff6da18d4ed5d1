"""Files as editors save them and as people type them read the same as clean ones."""

import json
import re

import pytest

from astroludo import Record, RecordError
from astroludo.carcassonne import TileSet
from astroludo.constellations import CardSet
from fuzzing.kit import whole_game

SAVES = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "notepad": lambda text: "\ufeff" + text.replace("\n", " \t\r\n") + "\r\n\r\n",
    "no final newline": str.rstrip,
}
TYPINGS = {"upper": str.upper, "title": str.title, "padded": " {}\t".format}


def retyped(data, change):
    """JSON data with `change` applied to every text value."""
    if isinstance(data, dict):
        return {key: retyped(value, change) for key, value in data.items()}
    if isinstance(data, list):
        return [retyped(item, change) for item in data]
    return change(data) if isinstance(data, str) else data


@pytest.mark.parametrize("save", SAVES)
def test_a_file_reads_the_same_however_it_was_saved(save, tmp_path):
    record, tiles, cards = whole_game("carcassonne"), TileSet.builtin(), CardSet.builtin()
    file = tmp_path / "saved"
    for clean, text in [
        (record, record.to_json()),
        (tiles, tiles.to_toml()),
        (cards, cards.to_toml()),
    ]:
        file.write_bytes(SAVES[save](text).encode())
        assert type(clean).load(file) == clean


@pytest.mark.parametrize("typing", TYPINGS)
def test_a_record_and_its_position_read_the_same_however_they_were_typed(name, typing):
    record = whole_game(name)
    half = len(record.steps) // 2
    data = json.loads(
        Record(record.game, record.steps[half:], record.replay(half).to_dict()).to_json()
    )
    state = Record.from_json(json.dumps(retyped(data, TYPINGS[typing]))).replay()
    assert state == record.replay()
    assert state.record().steps == record.steps[half:]


@pytest.mark.parametrize("typing", TYPINGS)
@pytest.mark.parametrize("kind", [TileSet, CardSet])
def test_sides_colors_and_symbols_read_the_same_however_they_were_typed(kind, typing):
    def retype(line):
        change = str.lower if typing == "upper" and line.startswith("sides") else TYPINGS[typing]
        return re.sub(r'"(.*?)"', lambda word: f'"{change(word[1])}"', line)

    clean = kind.builtin()
    lines = clean.to_toml().splitlines()
    # A name keeps the case that it is given.
    typed = [line if line.startswith("name") else retype(line) for line in lines]
    assert typed != lines
    assert kind.from_toml("\n".join(typed)) == clean


def test_another_encoding_is_named(tmp_path):
    (tmp_path / "game.json").write_text(whole_game("carcassonne").to_json(), encoding="utf-16")
    with pytest.raises(RecordError, match="save the file as UTF-8"):
        Record.load(tmp_path / "game.json")
