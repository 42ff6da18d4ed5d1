"""K8 and K10: what parts and joins farms, and what they pay."""

import pytest

from astroludo import ALL
from carcassonne_classic.table import feature, in_hand, payments, play, run


def test_k8_a_road_parts_farms():
    state = play("u 1,0: farm NNW", "u 2,0: farm ESE", "city-s 0,-1", start="d", left=[])
    assert payments(state) == [((0,), 3, "farm"), ((1,), 0, "farm")]


def test_k8_a_city_parts_farms():
    state = play("grass 0,-1: farm NNW", "grass 0,1: farm NNW", start="g")
    assert [feature(state, (0, 0), edge).owners for edge in ("NNW", "SSE")] == [(0,), (1,)]


def test_k8_farms_that_meet_only_at_a_corner_are_apart():
    state = play("city-nsw 1,0", "city-n 1,1: farm ENE", start="city-es")
    assert feature(state, (1, 1), "ENE").cells == ((1, 1),)


@pytest.mark.parametrize(
    ("end", "points"), [("road-w-cloister", 3), ("w", 0), ("road-w-city-e", 3)]
)
def test_k8_a_farm_is_joined_around_the_end_of_a_road_but_not_across_a_junction(end, points):
    state = play("u 1,0: farm ESE", "city-s 0,-1", start="d", left=[end])
    assert state.projected_scores == (0, 0)
    run(state, f"{end} 2,0")
    assert state.scores == (points, 0)


def test_k8_a_farmer_stays_in_a_farm_that_cannot_grow():
    state = play("road-sw 1,0: farm SSW", "road-nw 1,1", "road-ne 0,1", start="road-es")
    farm = feature(state, (1, 0), "SSW")
    assert (len(farm.cells), farm.open_ends, farm.is_complete) == (4, 0, False)
    assert (in_hand(state), payments(state), state.closing_odds(farm)) == ([6, 7], [], 0)


def test_k10_a_farm_pays_three_for_each_complete_city_and_only_at_the_end():
    script = ["four-caps 1,0: farm inner", "city-w 2,0", "city-ns 1,1"]
    state = play(*script, start="city-e")
    assert (state.scores, state.projected_scores) == ((0, 0), (6, 0))
    features = state.view(ALL).features
    cities = [features[index] for index in feature(state, (1, 0), "inner").cities]
    assert sorted(city.is_complete for city in cities) == [False, False, True, True]
    run(state, "wait")
    assert state.scores == (6, 0)


def test_k10_a_farm_that_touches_one_city_twice_counts_it_once():
    state = play("city-s 0,-1: farm NNW", "grass 1,0", "grass 1,-1", start="e", left=[])
    assert (len(feature(state, (0, 0), "ENE").cells), state.scores) == (4, (3, 0))


def test_k10_two_caps_of_one_city_on_one_tile_count_once():
    script = ["city-es -1,0", "city-ne -1,1", "city-nw 0,1"]
    state = play("grass 1,0: farm NNW", *script, start="city-s-city-w", left=[])
    assert state.scores == (3, 0)


@pytest.mark.parametrize(("pause", "scores"), [([], (3, 3)), (["grass 0,-2"], (6, 0))])
def test_k10_one_city_pays_two_farms_even_of_one_player(pause, scores):
    state = play("city-s 0,-1: farm NNW", *pause, "grass 0,1: farm NNW", start="e", left=[])
    assert state.scores == scores


def test_k10_a_city_counts_whoever_held_it_and_whatever_is_in_it():
    script = ["grass 0,1: farm NNW", "city-s-pennant-cathedral 0,-1: city S"]
    assert play(*script, start="e", left=[]).scores == (3, 9)


def test_k10_a_city_that_the_last_tile_completes_counts():
    assert play("city-s 0,-1: farm NNW", start="e", left=[]).scores == (3, 0)


@pytest.mark.parametrize(("second", "owners"), [("farm NNW", (3, 3)), ("large farm NNW", (0, 3))])
def test_k10_joined_farms_go_to_the_most_farmers(second, owners):
    script = ["city-s 0,-1: farm NNW", f"grass 1,0: {second}", "grass 1,-1"]
    assert play(*script, start="e", inns_and_cathedrals=True).projected_scores == owners
