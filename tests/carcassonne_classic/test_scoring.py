"""K6, K9, K11, K13 and K14: what roads, cities and cloisters pay, and who wins."""

import pytest

from astroludo import ALL
from carcassonne_classic.table import build, feature, in_hand, payments, play, run

AROUND = ["1,1", "2,0", "1,-1", "0,1", "2,1", "2,-1", "0,-1"]
"""The cells around 1,0 but the start tile's, with the sides before the corners."""


@pytest.mark.parametrize("end", ["w", "road-w-city-e", "road-w-cloister"])
def test_k6_a_road_pays_one_a_tile_once_both_ends_stop_whoever_stops_it(end):
    state = play("road-ew 1,0: road E", start="road-e", left=[end, "grass"])
    assert state.scores == (0, 0)
    run(state, f"{end} 2,0")
    assert (state.scores, in_hand(state)) == ((3, 0), [7, 7])


def test_k6_a_road_that_loops_is_complete():
    assert play("road-sw 1,0: road S", "road-nw 1,1", "road-ne 0,1", start="road-es").scores[0] == 4


@pytest.mark.parametrize(("kind", "start", "points"), [("road", "x", 4), ("city", "four-caps", 8)])
def test_k6_a_tile_with_two_parts_of_the_feature_counts_once(kind, start, points):
    state = play(f"{kind}-sw 1,0: {kind} S", f"{kind}-nw 1,1", f"{kind}-ne 0,1", start=start)
    assert (len(feature(state, (0, 0), "E").spots), state.scores) == (5, (points, 0))


def test_k6_a_city_of_two_tiles_pays_four():
    assert play("city-s 0,-1: city S", start="d").scores == (4, 0)


def test_k6_a_city_pays_two_a_tile_and_two_for_each_of_its_own_pennants():
    script = ["f 1,0: city W", "city-w-city-e-pennant 2,0"]
    assert play(*script, start="city-e-pennant-pennant").scores == (2 * 3 + 2 * 3, 0)


def test_k6_a_city_closed_on_several_sides_at_once_pays_once():
    caps = ["city-e 1,1: city E", "grass 1,2", "city-n 2,2", "grass 3,2", "city-w 3,1"]
    state = build(*caps, "city-esw 2,1")
    assert (payments(state), in_hand(state)) == ([((0,), 8, "city")], [7, 7])


def test_k6_a_city_that_meets_the_last_tile_twice_counts_its_pennant_once():
    script = ["city-sw 1,0: city S", "city-nw 1,1", "city-ne 0,1"]
    assert play(*script, start="city-es-pennant").scores == (10, 0)


def test_k6_one_tile_completes_a_road_a_city_and_its_own_cloister():
    ring = ["road-e 1,1: road E", "city-w 3,1: city W", "grass 1,2", "grass 2,2", "grass 3,2"]
    state = build(*ring, "road-w-city-e-cloister 2,1: cloister")
    assert payments(state) == [((0,), 2, "road"), ((1,), 4, "city"), ((1,), 9, "cloister")]


@pytest.mark.parametrize("last", AROUND)
def test_k6_a_cloister_pays_nine_when_all_eight_cells_are_filled(last):
    others = [f"grass {cell}" for cell in AROUND if cell != last]
    state = play("cloister 1,0: cloister", *others, left=["grass"] * 2)
    assert (state.scores, state.projected_scores) == ((0, 0), (8, 0))
    run(state, f"grass {last}")
    assert (state.scores, in_hand(state)) == ((9, 0), [7, 7])


def test_k6_a_complete_feature_without_a_meeple_pays_nobody():
    assert payments(play("city-w 1,0", start="city-e", left=[])) == []


def test_k9_the_last_tile_has_its_whole_turn():
    state = play("city-s-pennant 0,1: ?", left=[])
    assert (state.is_over, state.winners) == (False, ())
    state.play("deploy city S")
    assert (state.is_over, state.scores, state.legal_moves()) == (True, (2, 0), [])


def test_k9_what_the_last_tile_completes_pays_in_full_and_once():
    assert payments(play("city-w 1,0: city W", start="city-e", left=[])) == [((0,), 4, "city")]


def test_k9_incomplete_features_pay_one_a_tile_and_one_a_pennant():
    script = ["u 1,0: road E", "city-ns-pennant 0,-1: city N", "b 0,1: cloister", "b 0,2", "b 0,3"]
    state = play(*script, start="d", left=[])
    assert payments(state) == [((0,), 2, "road"), ((0,), 4, "cloister"), ((1,), 3, "city")]
    assert len(state.view(ALL).meeples) == 3


def test_k11_the_most_points_wins():
    state = play("road-s 1,0: road S", "cloister 2,0: cloister", left=[])
    assert (state.scores, state.winners, state.returns) == ((1, 2), (1,), (-1, 1))


def test_k11_a_tie_is_shared():
    state = play("road-s 1,0: road S", "wait", "city-s 2,0: city S", players=3, left=[])
    assert (state.scores, state.winners) == ((1, 0, 1), (0, 2))


@pytest.mark.parametrize("expansion", [True, False])
@pytest.mark.parametrize("start", ["road-e", "road-e-inn"])
def test_k13_a_complete_road_with_an_inn_or_several_pays_two_a_tile(start, expansion):
    state = play("road-ew-inn 1,0: road E", "w 2,0", start=start, inns_and_cathedrals=expansion)
    assert state.scores == (6, 0)


def test_k13_an_inn_serves_only_its_own_arm_of_a_junction():
    state = play("road-w 1,0: road W", "road-e -1,0: road E", start="inn-junction")
    assert state.scores == (4, 2)


def test_k13_an_incomplete_road_with_an_inn_pays_nothing():
    state = play("u 1,0: road E", "inn-straight 2,0", left=[], start="d")
    assert payments(state) == [((0,), 0, "road")]


@pytest.mark.parametrize("expansion", [True, False])
@pytest.mark.parametrize("start", ["city-e", "city-e-cathedral"])
def test_k14_a_complete_city_with_a_cathedral_or_two_pays_three_a_tile_and_pennant(
    start, expansion
):
    script = ["f 1,0: city E", "city-w-cathedral 2,0"]
    assert play(*script, start=start, inns_and_cathedrals=expansion).scores == (3 * 3 + 3, 0)


def test_k14_an_incomplete_city_with_a_cathedral_pays_nothing_even_for_pennants():
    state = play("f 1,0: city E", "cathedral 2,0", start="city-e", left=[])
    assert payments(state) == [((0,), 0, "city")]
