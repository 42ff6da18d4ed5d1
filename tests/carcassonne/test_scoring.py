"""C10 to C14: complete features, symbols and the end of the game."""

import pytest

from astroludo import ALL
from carcassonne.table import build, feature, play, run, supplies

KINDS = pytest.mark.parametrize(("kind", "per_tile"), [("route", 1), ("field", 2)])
RING = ["0,-1", "1,-1", "1,0", "1,1", "0,1", "-1,1", "-1,0", "-1,-1"]


@KINDS
def test_c10_a_feature_pays_when_its_last_end_closes_whoever_closes_it(kind, per_tile):
    state = build(f"{kind}-ew 2,1: small E", f"{kind}-e 1,1", "wait", left=[f"{kind}-w", "space"])
    assert (state.scores, feature(state, (2, 1), "E").open_ends) == ((0, 0), 1)
    run(state, f"{kind}-w 3,1")
    assert state.scores == (3 * per_tile, 0)
    assert feature(state, (2, 1), "E").is_complete


@pytest.mark.parametrize("end", ["route-w-route-e-route-s", "route-w-field-e", "route-w-planet"])
def test_c10_a_route_stops_at_a_junction_a_field_or_a_planet(end):
    assert play(f"{end} 1,0: small W", start="route-e").scores == (2, 0)


@KINDS
def test_c10_a_loop_is_complete_and_each_of_its_tiles_counts_once(kind, per_tile):
    state = build(f"{kind}-es 1,1: small E", f"{kind}-sw 2,1", f"{kind}-nw 2,2", f"{kind}-ne 1,2")
    assert state.scores == (4 * per_tile, 0)


@KINDS
@pytest.mark.parametrize("split_tile_last", [False, True])
def test_c10_a_tile_with_two_parts_of_the_feature_counts_once(kind, per_tile, split_tile_last):
    split = [f"{kind}-e-{kind}-s 1,1"]
    arc = [f"{kind}-sw 2,1", f"{kind}-nw 2,2", f"{kind}-ne 1,2"]
    *script, last = arc + split if split_tile_last else split + arc
    state = build(*script, f"{last}: small E")
    whole = feature(state, (1, 1), "S")
    assert (len(whole.spots), len(whole.cells)) == (5, 4)
    assert state.scores == (0, 4 * per_tile)


def test_c10_a_field_that_meets_the_new_tile_on_two_sides_is_merged_once():
    state = build(
        "field-es-rebel 1,1: small E",
        "field-sw 2,1",
        "field-nw 2,2",
        "field-nes 1,2",
        left=["field-n", "space"],
    )
    field = feature(state, (1, 2), "N")
    assert (len(field.cells), field.symbols, len(field.meeples)) == (4, ("rebel",), 1)
    assert (field.open_ends, field.worth, state.scores) == (1, 4 + 2, (0, 0))
    run(state, "field-n 1,3")
    assert state.scores == (10 + 2, 0)


def test_c10_a_field_with_a_gap_inside_is_open_until_the_gap_is_filled():
    state = build(
        "field-es 1,1: small E",
        "field-esw 2,1",
        "field-sw 3,1",
        "field-nsw 3,2",
        "field-nw 3,3",
        "field-new 2,3",
        "field-ne 1,3",
        "field-nes 1,2",
        left=["field-nesw", "space"],
    )
    assert (feature(state, (1, 1), "E").open_ends, state.scores) == (4, (0, 0))
    run(state, "field-nesw 2,2")
    assert state.scores == (18, 0)


def test_c10_the_start_tiles_features_and_symbols_count():
    state = play(
        "field-s 0,-1: small S",
        "route-w 1,0: small W",
        "route-e -1,0",
        start="field-n-empire-route-ew-hunter",
    )
    assert state.scores == (4 + 2, 3 + 2)


def test_c10_a_complete_feature_without_a_meeple_pays_nobody():
    state = play("field-w 1,0", start="field-e-rebel", left=[])
    assert (state.is_over, state.scores) == (True, (0, 0))


@pytest.mark.parametrize("last", range(8))
def test_c11_a_planet_needs_all_eight_cells(last):
    # Sides before corners, so that every tile has a neighbor.
    order = sorted((cell for cell in RING if cell != RING[last]), key=lambda c: "0" not in c)
    script = [f"space {cell}" for cell in order]
    script[0] += ": small planet 0,0"
    state = play(*script, start="planet", left=["space"] * 2)
    assert (state.scores, feature(state, (0, 0)).open_ends) == ((0, 0), 1)
    run(state, f"space {RING[last]}")
    assert (state.scores, supplies(state)) == ((9, 0), [(4, 1), (4, 1)])


def test_c11_a_planet_laid_in_a_hole_is_complete_at_once():
    ring = [f"space {cell}" for cell in ["1,1", "1,2", "2,2", "3,2", "3,1"]]
    assert build(*ring, "planet 2,1: small planet 2,1").scores == (0, 9)


@KINDS
def test_c12_every_symbol_adds_two_whatever_its_faction(kind, per_tile):
    state = play(
        f"{kind}-ew-empire-empire 1,0: small E", f"{kind}-w-hunter 2,0", start=f"{kind}-e-rebel"
    )
    assert state.scores == (3 * per_tile + 4 * 2, 0)


def test_c12_symbols_on_two_parts_of_one_tile_both_count():
    arc = ["field-sw 2,1: small S", "field-nw 2,2", "field-ne 1,2"]
    assert build(*arc, "field-e-rebel-field-s-empire 1,1").scores == (8 + 4, 0)


def test_c12_symbols_on_a_tiles_other_features_do_not_count():
    state = play("route-w-field-e-rebel-planet-rebel 1,0: small W", start="route-e-route-w-rebel")
    assert state.scores == (2, 0)


def test_c12_a_planet_counts_only_its_own_symbols():
    ring = [f"space {cell}" for cell in RING[3:]]
    state = play(
        "field-n-rebel 0,-1: small planet 0,0",
        "planet-rebel 1,-1",
        "route-w-rebel 1,0",
        *ring,
        start="planet-empire-route-e-rebel",
    )
    assert state.scores == (9 + 2, 0)


@KINDS
def test_c13_a_feature_pays_once_for_several_meeples_and_all_go_home(kind, per_tile):
    state = build(f"{kind}-e 1,1: small E", "wait", f"{kind}-w 3,1: large W", f"{kind}-ew 2,1")
    assert state.scores == (3 * per_tile, 0)
    assert (supplies(state), state.view(ALL).meeples) == ([(4, 1), (4, 1)], ())


def test_c13_one_tile_completes_two_routes_a_field_and_two_planets():
    state = build(
        "route-e 2,1: small E",
        "route-w 4,1: small W",
        "space 1,1",
        "space 5,1",
        "planet 2,2: small planet 2,2",
        "planet-rebel 4,2: small planet 4,2",
        "field-n 3,2: large N",
        *(f"space {cell}" for cell in ["1,2", "5,2", "1,3", "2,3", "3,3", "4,3", "5,3"]),
        left=["route-e-route-w-field-s", "space"],
    )
    assert state.scores == (0, 0)
    run(state, "route-e-route-w-field-s 3,1")
    assert state.scores == (2 + 4 + 9, 2 + 11)
    assert supplies(state) == [(4, 1), (4, 1)]


def test_c14_the_last_tile_has_its_whole_turn():
    state = play("field-s-rebel 0,1: ?", left=[])
    assert (state.is_over, state.winners, state.returns) == (False, (), (0, 0))
    state.play("deploy small S")
    assert (state.is_over, state.is_truncated, state.player) == (True, False, None)
    assert (state.scores, state.winners, state.returns) == ((3, 0), (0,), (1, -1))
    assert state.legal_moves() == []


def test_c14_a_field_that_the_last_tile_completes_pays_in_full_and_once():
    assert play("field-w 1,0: small W", start="field-e", left=[]).scores == (4, 0)


def test_c14_an_open_feature_pays_once_for_several_meeples():
    state = build("field-ew 1,1: small E", "wait", "field-ew 3,1: large E", "field-ew 2,1", left=[])
    assert state.scores == (3, 0)


def test_c14_an_open_field_counts_a_tile_with_two_parts_once():
    arc = ["field-esw 2,1: small E", "field-nw 2,2", "field-ne 1,2"]
    assert build(*arc, "field-e-field-s 1,1", left=[]).scores == (4, 0)


def test_c14_a_planet_counts_neighbors_at_its_corners_and_none_farther_off():
    script = ["space 1,0: small planet 0,0", "space 1,1", "space 2,1", "space 1,2"]
    assert play(*script, start="planet", left=[]).scores == (3, 0)


def test_c14_a_tie_is_shared():
    state = build("route-s 1,1: small S", "wait", "field-s 2,1: large S", players=3, left=[])
    assert (state.scores, state.winners) == ((1, 0, 1), (0, 2))
    assert state.returns == (0.5, -1, 0.5)


def test_a_copy_shares_no_features_with_its_original():
    left = ["field-ew-rebel", "field-w", "space"]
    state = play("field-ew 1,0: small E", start="field-e", left=left)
    twin = state.copy()
    run(twin, "field-ew-rebel 2,0", "field-w 3,0")
    assert (state.scores, feature(state, (1, 0), "E").worth) == ((0, 0), 2)
    run(state, "field-w 2,0")
    assert (state.scores, twin.scores) == ((6, 0), (10, 0))
