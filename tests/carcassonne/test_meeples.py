"""C5 and C6: where a meeple may go."""

import pytest

from astroludo import ALL, Reason
from astroludo.carcassonne import Meeple, Phase, Side, Size
from carcassonne.table import build, deployments, feature, play, run, supplies
from scripted import legal, refusal


def test_c5_each_feature_of_the_new_tile_is_offered_once_for_each_size():
    state = play("route-sw-field-n-planet 0,-1: ?", start="route-n")
    assert legal(state) == deployments("N", "S", "planet 0,-1")


def test_c5_the_arms_of_a_junction_are_separate_routes():
    state = play("route-e-route-s-route-w 0,1: ?")
    assert legal(state) == deployments("E", "S", "W")


def test_c5_a_feature_is_named_as_the_tile_lies():
    state = play(left=["route-sw-field-n", "space"])
    state.play("draw route-sw-field-n")
    state.play("place 0,-1 90")
    assert legal(state) == deployments("N", "E")
    state.play("deploy large E")
    assert feature(state, (0, -1), "E").kind == "field"
    assert state.view(ALL).meeples == (Meeple(0, Size.LARGE, (0, -1), Side.E),)
    assert supplies(state) == [(4, 0), (4, 1)]


def test_c5_only_one_meeple_goes_out_in_a_turn():
    state = play("route-e-route-w 0,1: small E")
    assert refusal(state, "deploy small W").reason == Reason.WRONG_PHASE


@pytest.mark.parametrize("kind", ["route", "field"])
@pytest.mark.parametrize("between", [[], ["wait"]], ids=["another's", "one's own"])
def test_c5_a_meeple_anywhere_on_the_feature_bars_it(kind, between):
    state = build(
        f"{kind}-ew 1,1: small E",
        f"{kind}-ew 2,1",
        f"{kind}-ew 3,1",
        *between,
        f"{kind}-ew-{kind}-s 4,1: ?",
    )
    assert legal(state) == deployments("S")


@pytest.mark.parametrize("kind", ["route", "field"])
def test_c5_a_meeple_that_is_reached_through_the_new_tiles_other_part_bars_it(kind):
    # The east part meets only an empty arc. The arc returns to the other part, which is taken.
    state = build(
        "space 1,1",
        "space 3,1",
        f"{kind}-e 1,2: small E",
        f"{kind}-sw 3,2",
        f"{kind}-nw 3,3",
        f"{kind}-ne 2,3",
        f"{kind}-e-{kind}-sw 2,2: ?",
    )
    assert legal(state) == {"pass"}
    assert refusal(state, "deploy small E").reason == Reason.FEATURE_OCCUPIED


@pytest.mark.parametrize("kind", ["route", "field"])
def test_c5_two_parts_of_one_feature_make_one_move(kind):
    arc = [f"{kind}-sw 2,1", f"{kind}-nw 2,2", f"{kind}-ne 1,2"]
    state = build(*arc, f"{kind}-e-{kind}-s-{kind}-w 1,1: ?")
    assert legal(state) == deployments("E", "W")
    assert state.encode_move("deploy small S") == state.encode_move("deploy small E")


@pytest.mark.parametrize(("kind", "points"), [("route", 2), ("field", 4)])
def test_c5_a_feature_that_the_tile_completes_may_be_taken_and_pays_at_once(kind, points):
    state = play(f"{kind}-w 1,0: large W", start=f"{kind}-e")
    assert state.scores == (points, 0)
    assert supplies(state) == [(4, 1), (4, 1)]


def out_of_meeples(*sizes):
    """Seat 0 puts each meeple on a field of its own."""
    return [line for x, size in enumerate(sizes) for line in (f"field-s {x},1: {size} S", "wait")]


@pytest.mark.parametrize(
    ("gone", "offered"),
    [
        (["large"], {"deploy small N", "deploy small planet 6,-1"}),
        (["small"] * 4, {"deploy large N", "deploy large planet 6,-1"}),
        (["small"] * 4 + ["large"], set()),
    ],
)
def test_c5_only_meeples_in_the_supply_are_offered(gone, offered):
    state = build(*out_of_meeples(*gone), "route-n-planet 6,-1: ?")
    assert legal(state) == {"pass"} | offered


def test_c5_a_meeple_that_this_turn_will_free_is_not_yet_in_the_supply():
    state = build(*out_of_meeples("large", *["small"] * 4), "field-n-route-s 0,2: ?")
    assert legal(state) == {"pass"}
    state.play("pass")
    assert supplies(state)[0] == (0, 1)


RING = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]


def test_c6_a_planet_is_offered_from_each_of_the_eight_cells_around_it():
    state = play(start="planet", left=["space"] * 9)
    for x, y in RING:
        run(state, f"space {x},{y}: ?")
        assert legal(state) == deployments("planet 0,0")
        state.play("pass")


@pytest.mark.parametrize("last", ["2,0", "2,1", "1,2"])
def test_c6_a_planet_two_cells_away_is_out_of_reach(last):
    state = play("space 1,0", "space 1,1", f"space {last}: ?", start="planet")
    assert legal(state) == {"pass"}


def test_c6_every_planet_in_reach_is_offered():
    state = play("planet 1,0", "planet 2,0", "planet 3,0", "planet 1,1: ?", start="planet")
    assert legal(state) == deployments("planet 0,0", "planet 1,0", "planet 2,0", "planet 1,1")


def test_c6_the_meeple_stands_on_the_planet_and_not_on_the_new_tile():
    state = play("route-ew 0,1: small planet 0,0", start="planet")
    assert state.view(ALL).meeples == (Meeple(0, Size.SMALL, (0, 0), None),)
    assert feature(state, (0, 0)).owners == (0,)
    assert feature(state, (0, 1), "E").owners == ()


def test_c6_a_player_may_reinforce_a_planet_in_peace():
    state = play(
        "space 0,1: small planet 0,0", "space 1,0", "space 1,1: large planet 0,0", start="planet"
    )
    assert state.view(ALL).phase == Phase.DRAW
    assert feature(state, (0, 0)).owners == (0,)
    assert supplies(state) == [(3, 0), (4, 1)]


def test_c6_a_planet_that_the_tile_completes_may_be_taken_and_pays_at_once():
    ring = [f"space {x},{y}" for x, y in RING]
    state = play(*ring[:-1], f"{ring[-1]}: small planet 0,0", start="planet-hunter")
    assert state.scores == (0, 11)
    assert supplies(state) == [(4, 1), (4, 1)]


def test_c6_a_planet_that_the_tile_completes_may_be_attacked_before_it_pays():
    ring = [f"space {x},{y}" for x, y in RING]
    first, last = f"{ring[0]}: small planet 0,0", f"{ring[-1]}: small planet 0,0"
    state = play(first, *ring[1:-1], last, start="planet-hunter")
    assert state.scores == (0, 0)
    run(state, "roll 2 3")
    assert state.scores == (1, 11)


def test_c6_a_planet_does_not_bar_the_route_on_its_tile():
    state = play("route-e-planet 1,0: small planet 1,0", "route-ew 2,0: ?")
    assert legal(state) == deployments("E", "planet 1,0")
