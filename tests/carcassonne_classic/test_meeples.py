"""K5, K7 and K12: where meeples may go, and whom a feature pays."""

import pytest

from astroludo import ALL, Reason
from astroludo.carcassonne_classic import Supply
from carcassonne_classic.table import build, feature, in_hand, payments, play, run
from scripted import legal, refusal


def targets(state):
    assert "pass" in legal(state)
    return {move.removeprefix("deploy ") for move in legal(state) - {"pass"}}


@pytest.mark.parametrize(
    ("name", "start", "farms", "others"),
    [
        ("a", "grass", ["NNW"], ["road S", "cloister"]),
        ("d", "city-s", ["ENE", "ESE"], ["road E", "city N"]),
        ("l", "city-s", ["ENE", "ESE", "SSW"], ["road E", "road S", "road W", "city N"]),
        ("c", "city-s", [], ["city N"]),
        ("four-caps", "city-s", ["inner"], ["city N", "city E", "city S", "city W"]),
    ],
)
@pytest.mark.parametrize("farmers", [True, False])
def test_k5_each_feature_of_the_new_tile_is_offered_once(name, start, farms, others, farmers):
    state = play(f"{name} 0,1: ?", start=start, farmers=farmers)
    assert targets(state) == {*others, *(f"farm {edge}" for edge in farms if farmers)}


@pytest.mark.parametrize("target", ["road E", "city E", "farm NNW"])
@pytest.mark.parametrize("whose", ["own", "rival"])
def test_k5_a_meeple_anywhere_on_the_feature_bars_another(target, whose):
    name = target.split()[0].replace("farm", "road") + "-ew"
    script = [f"{name} 1,0: {target}", f"{name} 2,0", *["wait"] * (whose == "rival")]
    state = play(*script, f"{name} 3,0: ?", start=name[:-1])
    assert refusal(state, f"deploy {target}").reason == Reason.FEATURE_OCCUPIED


def test_k5_a_tile_joins_two_parts_of_one_city_through_itself():
    # The eastern cap meets only an empty city, which the tile's other part joins to a knight.
    arc = ["city-sw 3,1", "city-nw 3,2", "city-ne 2,2"]
    state = build("city-e 1,1: city E", *arc, "city-e-city-sw 2,1: ?", farmers=False)
    assert targets(state) == set()
    state.play("pass")
    assert state.scores == (10, 0)


def test_k5_a_tile_joins_two_parts_of_one_farm_through_itself():
    # North of the road lies only the start tile's farm, which goes round to meet the farmer's.
    state = play("city-n 0,1: farm ENE", "grass 1,1", "road-ew 1,0: ?", start="road-e-city-s")
    assert targets(state) == {"road E"}


def test_k5_two_parts_of_one_feature_are_one_move():
    assert targets(play("road-ew 1,0: ?", start="road-e")) == {"road E", "farm NNW"}
    assert targets(play("road-ew 1,0: ?", start="road-ew")) == {"road E", "farm NNW", "farm ESE"}


def test_k5_a_meeple_may_take_what_its_tile_completes():
    state = play("city-w 1,0: city W", start="city-e")
    assert (state.scores, in_hand(state)) == ((4, 0), [7, 7])


def test_k7_a_meeple_comes_home_too_late_for_this_turn():
    knights = [line for x in range(1, 8) for line in (f"city-s {x},1: city S", "wait")]
    state = build(*knights, "city-n-cloister 1,2: ?")
    assert refusal(state, "deploy cloister").reason == Reason.NO_MEEPLE
    assert targets(state) == set()
    state.play("pass")
    assert (state.scores, in_hand(state)) == ((4, 0), [1, 7])


@pytest.mark.parametrize(("kind", "points"), [("road", 3), ("city", 6)])
def test_k7_a_tied_majority_pays_each_in_full(kind, points):
    state = build(f"{kind}-e 1,1: {kind} E", f"{kind}-w 3,1: {kind} W", f"{kind}-ew 2,1", players=3)
    assert (state.scores, in_hand(state)) == ((points, points, 0), [7, 7, 7])
    assert payments(state) == [((0, 1), points, kind)]


def three_knights(second, **options):
    """Seat 0 has two small meeples in a city of four tiles, and seat 1 deploys `second`."""
    script = ["city-e 1,1: city E", f"city-w 3,1: {second}", "grass 1,2", "wait"]
    return build(*script, "city-n 2,2: city N", "city-esw-pennant 2,1", **options)


def test_k7_the_most_meeples_take_all_once_and_everyone_goes_home():
    state = three_knights("city W")
    assert (state.scores, in_hand(state), state.view(ALL).meeples) == ((10, 0), [7, 7], ())


def test_k7_a_majority_counts_at_the_end_too_and_rivals_stay_until_then():
    script = ["road-e 1,1: road E", "road-ew 3,1: road E", "road-ew 5,1: road E", "road-ew 2,1"]
    state = build(*script, left=["road-ew"])
    assert (feature(state, (1, 1), "E").owners, state.projected_scores) == ((0, 1), (4, 3))
    run(state, "road-ew 4,1")
    assert (state.scores, len(state.view(ALL).meeples)) == ((5, 0), 3)


def test_k12_the_large_meeple_beats_one_and_earns_no_more():
    script = ["road-e 1,1: road E", "road-w 3,1: large road W", "road-ew 2,1"]
    state = build(*script, inns_and_cathedrals=True)
    assert (state.scores, state.view(ALL).supplies) == ((0, 3), (Supply(7, 1),) * 2)


def test_k12_the_large_meeple_ties_with_two():
    assert three_knights("large city W", inns_and_cathedrals=True).scores == (10, 10)


def test_k12_there_is_one_large_meeple_and_it_may_go_anywhere():
    state = play("cloister 1,0: ?", left=["grass", "cloister"], inns_and_cathedrals=True)
    assert targets(state) == {"cloister", "farm NNW", "large cloister", "large farm NNW"}
    state.play("deploy large farm NNW")
    run(state, "wait", "cloister 2,0: ?")
    assert (targets(state), state.view(ALL).supplies[0]) == ({"cloister"}, Supply(7, 0))
