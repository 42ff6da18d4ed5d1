"""Positions that match the rulebooks' worked examples, with the results printed there."""

from astroludo import ALL
from carcassonne.table import build, dice, feature, play, run, supplies


def test_a_route_of_three_tiles():
    state = play("route-ew 1,0: small E", "route-w 2,0", start="route-e")
    assert state.scores == (3, 0)


def test_a_field_of_three_tiles_with_a_symbol():
    state = play("field-ew-empire 1,0: small E", "field-w 2,0", start="field-e")
    assert state.scores == (8, 0)


def test_a_surrounded_planet():
    ring = [f"space {cell}" for cell in ["1,1", "3,1", "1,2", "2,2", "3,2"]]
    assert build("planet-rebel 2,1: small planet 2,1", *ring).scores == (11, 0)


def test_the_battle_for_a_route():
    state = build(
        "route-e-planet-rebel 1,1: small E",
        "route-w 4,1: small W",
        "route-ew 2,1",
        "route-ew 3,1",
        colors=["red", "white"],
    )
    assert dice(state) == {(0,): 1, (1,): 1}
    run(state, "roll 6 1")
    assert state.scores == (4, 1)


def test_the_battle_for_a_field():
    state = build(
        "field-e-route-w-empire 1,1: small E",
        "field-w 4,1: small W",
        "field-ew-rebel 3,1",
        "space 1,2",
        "wait",
        "field-n 2,2: large N",
        "field-esw 2,1",
        players=3,
        colors=["red", "white", "black"],
    )
    assert dice(state) == {(0,): 2, (1,): 1, (2,): 2}
    run(state, "roll 4 3 4")
    assert state.scores == (1, 1, 1)
    run(state, "roll 4 6")
    assert state.scores == (1 + 2, 1, 1 + 12)
    assert supplies(state) == [(4, 1)] * 3


def test_the_battle_for_a_planet():
    state = build(
        "space 1,1",
        "planet-rebel 2,1: large planet 2,1",
        "route-ew-empire 1,2: small planet 2,1",
        colors=["red", "white"],
    )
    assert dice(state) == {(0,): 2, (1,): 2}
    run(state, "roll 5 5", "roll 5 4")
    assert state.scores == (1, 1 + 2)
    assert feature(state, (2, 1)).owners == (0,)
    assert [meeple.seat for meeple in state.view(ALL).meeples] == [0]


def test_the_final_scoring():
    state = build(
        "route-ew 0,1: small E",
        "field-s 4,1: small S",
        "field-ew-hunter 6,1: small E",
        "field-n 8,-1: small N",
        "planet-empire 2,-1: small planet 2,-1",
        "route-ew 1,1",
        "route-ew 2,1",
        "field-ew 7,1",
        "field-ns 8,-2",
        "field-ew 8,1",
        players=5,
        left=[],
    )
    assert (state.scores, state.winners) == ((3, 1, 5, 2, 6), (4,))
