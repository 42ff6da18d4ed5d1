"""Tile sets: the printed ones, users' own, faulty ones and generated ones."""

import pytest

from astroludo import ALL, Record, SetupError, make
from astroludo.carcassonne_classic import City, Edge, Farm, Game, Road, Tile, TileSet
from astroludo.testing import classic_tile_sets, games
from carcassonne_classic.table import tile
from conformance.games import finish
from fuzzing.kit import sample
from reference.carcassonne_classic import EXPANSION

FILE = """\
format = 1
name = "mine"
start = "gate"

[[tiles]]
name = "gate"
count = 3
roads = [{ sides = "S", inn = true }]
cities = [{ sides = "NW", pennants = 2 }]
farms = [{ edges = ["ENE", "ESE", "SSE"], cities = [0] }, { edges = ["SSW"] }]
"""


def one_kind(name, count, called=None):
    kind = tile(name, count) | {"name": called or name}
    return TileSet.from_dict({"format": 1, "name": "one", "start": kind["name"], "tiles": [kind]})


def test_a_file_reads_as_written():
    farms = (Farm((Edge.ENE, Edge.ESE, Edge.SSE), (0,)), Farm((Edge.SSW,)))
    gate = Tile("gate", 3, (Road("S", inn=True),), (City("NW", pennants=2),), farms=farms)
    assert TileSet.from_toml(FILE) == TileSet("mine", "gate", (gate,))


def test_the_printed_tiles_survive_being_saved():
    tiles = Game(inns_and_cathedrals=True).tiles
    assert (len(tiles.tiles), sum(it.count for it in tiles.tiles)) == (24 + 17, 72 + 18)
    assert tiles.tiles[:24] == TileSet.builtin().tiles
    assert tiles.tiles[3].title == "City cap with a straight road"
    assert TileSet.from_toml(tiles.to_toml()) == tiles


INNER = "{ edges = [] }"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"S"', '"X"', 'side "X"'),
        ('"S"', '""', "must touch a side"),
        (
            '"S", inn = true }]\ncities = [{ sides = "NW"',
            '"ESW" }]\ncities = [{ sides = "N"',
            "one or two sides",
        ),
        ('"S"', '"SW"', "side W"),
        ('"NW"', '"NWN"', "N is named twice"),
        ("pennants = 2", "pennants = 9", "at most 8 pennants"),
        ("pennants = 2", "pennants = -1", "pennants"),
        ("pennants = 2", "inn = true", "unknown key `inn`"),
        ("inn = true", "cathedral = true", "unknown key `cathedral`"),
        ("roads =", "routes =", "unknown key `routes`"),
        ('["SSW"]', '["SWS"]', "SWS"),
        ('["SSW"]', '["SSW", "S"]', r"\bS\b"),
        ('["SSW"]', '["SSW", "inner"]', "inner"),
        ('["SSW"]', '["SSW", "SSW"]', "SSW"),
        ('["SSW"]', '["SSW", "SSE"]', "SSE"),
        ('["SSW"]', '["SSW", "NNW"]', "NNW.*city|city.*NNW"),
        (', { edges = ["SSW"] }', "", "SSW"),
        ('"ENE", "ESE", "SSE"]', '"ENE"] }, { edges = ["ESE", "SSE"]', "grass"),
        ("cities = [0]", "cities = [1]", "city|cities"),
        ("farms = [", f"farms = [{INNER}, {INNER}, ", "inner|no edge"),
        ("count = 3", "count = 0", "at least 1"),
        ("count = 3", "count = 129", "limit of 128 tiles"),
    ],
)
def test_a_faulty_tile_is_named_with_its_fault(old, new, fault):
    with pytest.raises(SetupError, match=f'tile "gate".*({fault})'):
        TileSet.from_toml(FILE.replace(old, new))


def test_a_tile_has_at_most_four_farms():
    crossroads = tile("x")
    crossroads["farms"] = [*crossroads["farms"], {"edges": []}]
    with pytest.raises(SetupError, match='tile "x".*(4|four) farms'):
        TileSet.from_dict({"format": 1, "name": "five", "start": "x", "tiles": [crossroads]})


def test_the_expansion_is_added_to_any_set_and_a_record_adds_it_once():
    game = Game(tiles=one_kind("d", 110), inns_and_cathedrals=True)
    assert [it.name for it in game.tiles.tiles] == ["d"] + [it["name"] for it in EXPANSION["tiles"]]
    assert make(game.name, **game.options) == game
    state = finish(game.new_state(1))
    assert Record.from_json(state.record().to_json()).replay() == state


@pytest.mark.parametrize(
    ("count", "name", "complaint"), [(111, "d", "128"), (2, "Cathedral", "(?i)cathedral.*name")]
)
def test_a_set_that_has_no_room_for_the_expansion_is_refused(count, name, complaint):
    tiles = one_kind("d", count, name)
    assert Game(tiles=tiles).tiles == tiles
    with pytest.raises(SetupError, match=complaint):
        Game(tiles=tiles, inns_and_cathedrals=True)


def test_the_largest_set_of_the_busiest_tile_plays():
    state = Game(tiles=one_kind("road-n-road-e-road-s-road-w-cloister", 128)).new_state(0)
    for x in range(1, 128):
        state.play(f"place {x},0 0")
        state.play("deploy road W")
    state.check()
    assert (state.is_over, state.scores) == (True, (2 * 64, 2 * 63))
    # The cloisters, the roads north and south, those along the row, and the farms.
    assert len(state.view(ALL).features) == 128 + 2 * 128 + 129 + 2 * 129


def test_a_set_of_only_the_start_tile_is_over_at_once():
    assert Game(tiles=one_kind("d", 1)).new_state(0).winners == (0, 1)


def test_generated_sets_keep_to_their_sizes_and_hold_every_kind_of_part():
    sets = sample(classic_tile_sets(min_tiles=30, max_tiles=40), 40)
    assert {sum(it.count for it in each.tiles) for each in sets} <= set(range(30, 41))
    tiles = [it for each in sets for it in each.tiles]
    assert {len(it.farms) for it in tiles} == {0, 1, 2, 3, 4}
    assert any(farm.cities and not farm.edges for it in tiles for farm in it.farms)
    assert any(road.inn for it in tiles for road in it.roads)
    assert any(city.cathedral for it in tiles for city in it.cities)


def test_generated_options_suit_the_fixed_ones():
    assert all(it.inns_and_cathedrals for it in sample(games(Game, players=6), 10))
    crowded = games(Game, tiles=classic_tile_sets(min_tiles=111, max_tiles=128))
    assert not any(it.inns_and_cathedrals for it in sample(crowded, 10))
    assert {it.num_players for it in sample(games(Game, tiles="classic-1"), 40)} == {2, 3, 4, 5, 6}
