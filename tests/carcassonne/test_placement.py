"""C1 to C4: the players, the turn, where a tile may lie, and a tile that fits nowhere."""

from collections import Counter

import pytest

from astroludo import ALL, SetupError
from astroludo.carcassonne import Game, Phase, PlacedTile, TileCount
from carcassonne.table import feature, play, run, supplies
from scripted import legal, odds


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_c1_seats_have_their_colors_factions_and_five_meeples(players):
    game = Game(players)
    assert game.colors == ("red", "black", "green", "white", "orange")[:players]
    assert game.factions == ("rebel", "empire", "rebel", "empire", "hunter")[:players]
    state = game.new_state(1)
    assert supplies(state) == [(4, 1)] * players
    assert state.scores == (0,) * players


def test_c1_a_faction_goes_with_the_color():
    assert Game(3, colors=["orange", "white", "green"]).factions == ("hunter", "empire", "rebel")


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"players": 1}, "players"),
        ({"players": 6}, "players"),
        ({"colors": ["red", "red"]}, "red|color"),
        ({"colors": ["red", "blue"]}, "blue"),
        ({"players": 3, "colors": ["red", "black"]}, "color"),
    ],
)
def test_c1_an_impossible_seating_is_refused(options, named):
    with pytest.raises(SetupError, match=named):
        Game(**options)


@pytest.mark.parametrize(
    ("tiles", "start", "total"), [("standin-1", "cap-straight", 76), ("classic-shapes", "d", 72)]
)
def test_c2_the_start_tile_is_one_of_the_counted_copies(tiles, start, total):
    state = Game(tiles=tiles).new_state(0, manual_chance=True)
    view = state.view(ALL)
    assert view.tiles == (PlacedTile(start, (0, 0), 0),)
    assert sum(entry.count for entry in view.remaining) == total - 1
    assert odds(state)[f"draw {start}"] == 3 / (total - 1)


def test_c2_a_turn_is_draw_place_deploy_and_goes_round_the_table():
    state = play(players=3, left=["space"] * 5)
    for x, seat in enumerate([0, 1, 2, 0], start=1):
        assert (state.view(ALL).phase, state.view(ALL).active) == (Phase.DRAW, seat)
        assert (state.is_chance, state.player) == (True, None)
        state.play("draw space")
        assert (state.view(ALL).phase, state.player) == (Phase.PLACE, seat)
        state.play(f"place {x},0 0")
        assert (state.view(ALL).phase, state.player) == (Phase.DEPLOY, seat)
        state.play("pass")


def test_c2_a_draw_is_as_likely_as_its_copies_are_many():
    state = play(left=["route-ew", "route-ew", "route-ew", "field-n"])
    assert odds(state) == {"draw route-ew": 3 / 4, "draw field-n": 1 / 4}
    run(state, "route-ew 0,1")
    assert odds(state) == {"draw route-ew": 2 / 3, "draw field-n": 1 / 3}
    run(state, "field-n 0,-1")
    assert odds(state) == {"draw route-ew": 1}


def test_c2_place_and_deploy_are_asked_even_without_a_choice():
    game = play(start="route-ne-route-s", left=["space"]).game
    state = game.new_state(0)
    assert legal(state) == {"place -1,0 0"}
    state.play("place -1,0 0")
    assert legal(state) == {"pass"}
    assert state.player == 0


@pytest.mark.parametrize("old", ["route", "field", "space"])
@pytest.mark.parametrize("new", ["route", "field", "space"])
@pytest.mark.parametrize(
    ("cell", "side", "facing"),
    [("0,-1", "n", "s"), ("1,0", "e", "w"), ("0,1", "s", "n"), ("-1,0", "w", "e")],
)
def test_c3_an_edge_matches_only_its_own_kind(old, new, cell, side, facing):
    state = play(start=f"{old}-{side}", left=[f"{new}-{facing}", "space"])
    state.play(f"draw {new}-{facing}")
    assert state.is_legal(f"place {cell} 0") == (old == new)


def test_c3_rotation_is_clockwise_and_y_grows_south():
    state = play(start="field-n-route-ew", left=["route-sw"])
    state.play("draw route-sw")
    # By quarter turns the curve joins S and W, W and N, N and E, E and S.
    assert legal(state) == {
        *("place 1,0 0", "place 1,0 90"),
        *("place -1,0 180", "place -1,0 270"),
        *("place 0,1 0", "place 0,1 270"),
    }


def test_c3_every_shared_side_must_match():
    # 1,1 has a route to its north and a field to its west.
    names = ["route-n-field-w", "route-n", "field-w", "field-n-route-w"]
    state = play("route-s 1,0", "field-e 0,1", left=names)
    for name in names:
        twin = state.copy()
        twin.play(f"draw {name}")
        there = {move for move in legal(twin) if move.startswith("place 1,1 ")}
        assert there == ({"place 1,1 0"} if name == "route-n-field-w" else set())


def test_c3_a_hole_takes_only_a_tile_that_matches_on_all_four_sides():
    ring = ["field-s 1,0", "space 2,0", "route-w 2,1", "space 2,2", "field-n 1,2", "space 0,2"]
    names = ["field-ns-route-ew", "field-ns-route-e"]
    state = play(*ring, "route-e 0,1: small E", left=names)
    wrong = state.copy()
    wrong.play("draw field-ns-route-e")
    assert not any(move.startswith("place 1,1 ") for move in legal(wrong))
    run(state, "field-ns-route-ew 1,1: small N")
    assert state.scores == (3, 6)
    state.play("draw field-ns-route-e")
    assert not any(move.startswith("place 1,1 ") for move in legal(state))


@pytest.mark.parametrize(
    ("name", "rotations"),
    [
        ("route-n-route-e-route-s-route-w", {0}),
        ("route-n-rebel-route-e-route-s-route-w", {0, 90, 180, 270}),
        ("route-ns-route-e-route-w", {0, 90}),
        ("route-ne-route-sw", {0, 90}),
        ("route-ne-rebel-route-sw-rebel", {0, 90}),
        ("route-ne-rebel-route-sw-empire", {0, 90, 180, 270}),
        ("route-ne-rebel-rebel-route-sw-rebel", {0, 90, 180, 270}),
    ],
)
def test_rotations_are_listed_apart_only_if_features_or_symbols_differ(name, rotations):
    state = play(start="route-e", left=[name])
    state.play(f"draw {name}")
    assert legal(state) == {f"place 1,0 {rotation}" for rotation in rotations}


def test_the_order_of_a_parts_symbols_does_not_tell_rotations_apart():
    name = "field-n-rebel-empire-field-s-empire-rebel"
    state = play(start="field-nesw", left=[name])
    state.play(f"draw {name}")
    assert legal(state) == {"place 0,-1 0", "place 0,1 0", "place 1,0 90", "place -1,0 90"}


def test_c4_a_tile_that_fits_nowhere_is_discarded_and_the_player_draws_again():
    state = play("space 1,0", left=["field-nesw", "field-nesw", "field-n"])
    assert odds(state) == {"draw field-nesw": 2 / 3, "draw field-n": 1 / 3}
    state.play("draw field-nesw")
    assert state.view(ALL).discarded == (TileCount("field-nesw", 1),)
    assert odds(state) == {"draw field-nesw": 1 / 2, "draw field-n": 1 / 2}
    state.play("draw field-n")
    assert state.player == 1


def test_c4_a_discarded_tile_stays_out_when_it_would_fit():
    state = play(left=["field-nesw", "field-n"])
    state.play("draw field-nesw")
    run(state, "field-n 0,-1")
    assert state.is_over


def test_c4_with_reshuffle_the_draw_is_among_the_tiles_that_fit():
    left = ["field-nesw", "field-n", "space", "space"]
    state = play(left=left, unplaceable="reshuffle")
    assert odds(state) == {"draw field-n": 1 / 3, "draw space": 2 / 3}
    run(state, "field-n 0,-1")
    assert odds(state) == {"draw field-nesw": 1 / 3, "draw space": 2 / 3}
    assert state.view(ALL).discarded == ()


def test_c4_a_last_tile_that_fits_nowhere_ends_the_game_with_final_scoring():
    state = play("route-ew 0,1: small E", left=["field-nesw"])
    assert not state.is_over
    state.play("draw field-nesw")
    assert (state.is_over, state.scores, state.winners) == (True, (1, 0), (0,))


def test_c4_with_reshuffle_the_game_ends_when_no_tile_fits():
    state = play("route-ew 0,1: small E", left=["field-nesw"] * 2, unplaceable="reshuffle")
    assert (state.is_over, state.scores, state.winners) == (True, (1, 0), (0,))
    assert state.view(ALL).remaining == (TileCount("field-nesw", 2),)


@pytest.mark.parametrize("unplaceable", ["discard", "reshuffle"])
def test_c4_a_game_in_which_nothing_fits_is_over_before_any_decision(unplaceable):
    state = play(left=["field-nesw"] * 3, unplaceable=unplaceable).game.new_state(0)
    assert (state.is_over, state.scores, state.winners) == (True, (0, 0), (0, 1))


def test_c4_a_table_with_no_open_side_of_the_right_kind_any_more_takes_no_tile():
    state = play("field-s 0,-1", start="field-n", left=["field-nesw", "space"])
    state.play("draw field-nesw")
    assert state.view(ALL).discarded == (TileCount("field-nesw", 1),)


@pytest.mark.parametrize("length", [75, 127])
@pytest.mark.parametrize(("dx", "dy"), [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_the_table_has_no_edge(length, dx, dy):
    name, side = ("route-ew", "E") if dx else ("route-ns", "N")
    line = [f"{name} {n * dx},{n * dy}" for n in range(1, length)]
    state = play(f"{line[0]}: small {side}", *line[1:], start=name, left=[name])
    state.play(f"draw {name}")
    # Both ends, and both flanks of every tile.
    assert Counter(move.rotation for move in state.legal_moves()) == {0: 2 + 2 * length}
    state.play(f"place {length * dx},{length * dy} 0")
    state.play("pass")
    assert len(feature(state, (0, 0), side).cells) == length + 1
    assert (state.is_over, state.scores) == (True, (length + 1, 0))
