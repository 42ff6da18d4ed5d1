"""Tile and card sets as data."""

import json
import pickle
from collections import Counter

import pytest

import astroludo
from astroludo import Record, SetupError, carcassonne, constellations
from astroludo.carcassonne import Faction, Part, Tile, TileSet
from astroludo.constellations import CardSet
from conformance.games import finish

TILES = """\
format = 1
name = "mine"
start = "cap"

[[tiles]]
name = "cap"
count = 4
fields = [{ sides = "N" }]

[[tiles]]
name = "bend"
count = 3
routes = [{ sides = "SW", symbols = ["rebel"] }]
planet = { symbols = [] }
"""

CARDS = """\
format = 1
name = "mine"
start = "sky"
cards = [
  { name = "sky", count = 4, planets = ["blue", "blue", "green", "red"] },
  { name = "sun", count = 5, planets = ["yellow", "yellow", "red", "red"] },
]
"""


def test_the_built_in_sets_have_their_sizes():
    assert sum(tile.count for tile in TileSet.builtin("standin-1").tiles) == 76
    assert sum(tile.count for tile in TileSet.builtin("classic-shapes").tiles) == 72
    assert sum(card.count for card in CardSet.builtin("standin-1").cards) == 49
    colors = Counter(color for card in CardSet.builtin().cards for color in card.planets)
    assert list(colors.values()) == [49] * 4


def test_a_file_reads_as_written(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(TILES)
    cap = Tile("cap", 4, fields=(Part("N"),))
    bend = Tile("bend", 3, routes=(Part("SW", (Faction.REBEL,)),), planet=carcassonne.Planet())
    assert TileSet.load(path) == TileSet("mine", "cap", (cap, bend))


@pytest.mark.parametrize("pieces", [TileSet.from_toml(TILES), TileSet.builtin(), CardSet.builtin()])
def test_a_set_survives_a_file_a_dict_and_a_pickle(pieces, tmp_path):
    pieces.save(tmp_path / "set.toml")
    assert type(pieces).load(tmp_path / "set.toml") == pieces
    assert type(pieces).from_dict(json.loads(json.dumps(pieces.to_dict()))) == pieces
    assert pickle.loads(pickle.dumps(pieces)) == pieces


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"SW"', '"SX"', 'tile "bend".*side "X"'),
        ('"SW"', '"SS"', 'tile "bend".*S is named twice'),
        ('"SW"', '""', 'tile "bend".*must touch a side'),
        ('"SW"', '"ESW"', 'tile "bend".*one or two sides'),
        ('"rebel"', '"jedi"', 'tile "bend".*symbol "jedi".*rebel, empire, hunter'),
        ('"rebel"', ", ".join(['"rebel"'] * 9), 'tile "bend".*at most 8 symbols'),
        ("planet =", 'fields = [{ sides = "W" }]\nplanet =', 'tile "bend".*side W belongs to more'),
        ("routes =", "roads =", 'tile "bend".*unknown key `roads`'),
        ("count = 3", "count = 0", 'tile "bend".*at least 1'),
        ("count = 3", "count = -3", 'tile "bend".*count.*whole number'),
        ("count = 3", "count = 125", 'tile "bend".*limit of 128 tiles'),
        ("count = 3", "count = 4294967295", 'tile "bend".*limit of 128 tiles'),
        ('name = "bend"', 'name = "CAP"', 'tile "CAP".*same name'),
        ('name = "bend"', 'name = "wide bend"', 'tile "wide bend".*one word'),
        ('name = "bend"\n', "", "tile number 2.*missing key `name`"),
        ('start = "cap"', 'start = "cup"', 'start.*"cup"'),
        ('start = "cap"', 'strat = "cap"', 'unknown key "strat"'),
        ("format = 1", "format = 2\nnovelty = 1", "upgrade"),
        ("format = 1", "", "missing key `format`"),
        ("count = 3", "count = = 3", "line 12"),
    ],
)
def test_a_faulty_tile_file_names_the_tile_and_the_fault(old, new, complaint, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(TILES.replace(old, new))
    with pytest.raises(SetupError, match=f"mine.toml: .*{complaint}"):
        TileSet.load(path)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"yellow", "red"', '"purple", "red"', 'card "sun".*color "purple"'),
        ('"red", "red"', '"red"', 'card "sun".*4 planets.*not 3'),
        ("count = 5", "count = 125", 'card "sun".*limit of 128 cards'),
        ("count = 5", "count = 2", "too small to deal: 2 players need 7 cards.*has 6"),
        ("count = 5", "copies = 5", 'card "sun".*unknown key `copies`'),
    ],
)
def test_a_faulty_card_file_names_the_card_and_the_fault(old, new, complaint):
    with pytest.raises(SetupError, match=complaint):
        CardSet.from_toml(CARDS.replace(old, new))


def test_a_deck_must_fill_every_hand():
    cards = CardSet.from_toml(CARDS)
    assert finish(constellations.Game(2, cards=cards).new_state(1)).is_over
    with pytest.raises(SetupError, match="3 players need 10 cards"):
        constellations.Game(3, cards=cards)


def test_an_oversized_file_is_refused(tmp_path):
    path = tmp_path / "big.toml"
    path.write_text(CARDS + "#" * 2**20)
    with pytest.raises(SetupError, match="limit of 1 MiB"):
        CardSet.load(path)


def test_a_set_built_in_python_is_validated():
    with pytest.raises(SetupError, match='tile "odd".*side "Q"'):
        TileSet("mine", "odd", (Tile("odd", routes=(Part("Q"),)),))


@pytest.mark.parametrize("sides", [["N", "E", "S", "W"], ["NESW"]])
def test_the_largest_and_busiest_tile_set_plays(sides):
    symbols = (Faction.REBEL,) * 8
    parts = tuple(Part(letters, symbols) for letters in sides)
    tile = Tile("busy", 128, fields=parts, planet=carcassonne.Planet(symbols))
    state = carcassonne.Game(tiles=TileSet("busy", "busy", (tile,))).new_state(1)
    for x in range(1, 128):
        state.play(f"place {x},0 0")
        state.play("pass")
    state.check()
    assert state.is_over
    assert len(state.view(astroludo.ALL).cells) == 3 * 128 + 2
    assert len(state.view(astroludo.ALL).features) == 128 + (385 if len(sides) == 4 else 1)


def test_the_largest_card_set_plays():
    game = constellations.Game(4, cards=CardSet.from_toml(CARDS.replace("= 5", "= 124")))
    state = finish(game.new_state(1))
    state.check()
    assert len(state.view(astroludo.ALL).cards) == 128


def test_a_record_names_a_built_in_set_and_embeds_any_other():
    assert carcassonne.Game(tiles=TileSet.builtin()).options["tiles"] == "standin-1"
    impostor = TileSet.from_toml(TILES.replace('"mine"', '"standin-1"'))
    state = finish(carcassonne.Game(tiles=impostor).new_state(1))
    text = state.record().to_json()
    assert json.loads(text)["options"]["tiles"] == impostor.to_dict()
    assert Record.from_json(text).replay() == state
    assert astroludo.make("carcassonne", **state.game.options) == state.game


def test_an_unknown_set_lists_the_known_ones(tmp_path):
    with pytest.raises(SetupError, match='"real".*standin-1, classic-shapes'):
        carcassonne.Game(tiles="real")
    with pytest.raises(SetupError, match="load"):
        carcassonne.Game(tiles=tmp_path / "mine.toml")
