"""What each step reports."""

from dataclasses import replace

from astroludo import ALL, PUBLIC
from astroludo.carcassonne import (
    Army,
    BattleStarted,
    BattleWon,
    Cause,
    DiceRolled,
    FeatureKind,
    GameEnded,
    MeepleDeployed,
    MeepleReturned,
    PointsScored,
    Side,
    Size,
    TileDiscarded,
    TileDrawn,
    TilePlaced,
)
from carcassonne.table import build, play, run

ROUTE, FIELD, PLANET = FeatureKind.ROUTE, FeatureKind.FIELD, FeatureKind.PLANET


def step(state, move):
    """A step's events, with their cells sorted."""
    return [
        replace(event, cells=tuple(sorted(event.cells))) if hasattr(event, "cells") else event
        for event in state.play(move)
    ]


def test_a_plain_turn():
    state = play("wait", left=["field-n", "space"])
    assert step(state, "draw field-n") == [TileDrawn(1, "field-n")]
    assert step(state, "place 1,0 90") == [TilePlaced(1, "field-n", (1, 0), 90)]
    assert step(state.copy(), "pass") == []
    assert step(state, "deploy large E") == [MeepleDeployed(1, Size.LARGE, FIELD, (1, 0), Side.E)]


def test_a_meeple_on_a_planet_has_the_planets_cell_and_no_side():
    state = play("space 1,0: ?", start="planet")
    assert step(state, "deploy small planet 0,0") == [
        MeepleDeployed(0, Size.SMALL, PLANET, (0, 0), None)
    ]


def test_a_discard():
    state = play("wait", left=["field-nesw", "space"])
    assert step(state, "draw field-nesw") == [
        TileDrawn(1, "field-nesw"),
        TileDiscarded(1, "field-nesw"),
    ]


def test_a_feature_taken_and_scored_in_one_step():
    state = play("field-w 1,0: ?", start="field-e-hunter")
    assert step(state, "deploy small W") == [
        MeepleDeployed(0, Size.SMALL, FIELD, (1, 0), Side.W),
        PointsScored((0,), 6, Cause.COMPLETED, FIELD, ((0, 0), (1, 0)), 1),
        MeepleReturned(0, Size.SMALL, (1, 0), Side.W),
    ]


def test_a_battle_from_the_first_roll_to_the_scoring():
    state = build("route-e 1,1: small E", "route-w-hunter 3,1: large W", "route-ew 2,1: ?")
    cells = ((1, 1), (2, 1), (3, 1))

    def points(seat, amount, cause):
        return PointsScored((seat,), amount, cause, ROUTE, cells, 1)

    armies = (Army((0,), 1, None), Army((1,), 2, None))
    assert step(state, "pass") == [BattleStarted(ROUTE, cells, armies)]
    assert step(state, "roll 4") == [DiceRolled((0,), 1, 4)]
    assert step(state, "roll 4") == [
        DiceRolled((1,), 2, 4),
        points(0, 1, Cause.BATTLE_TIED),
        points(1, 1, Cause.BATTLE_TIED),
    ]
    assert step(state, "roll 6") == [DiceRolled((0,), 1, 6)]
    assert step(state, "roll 5") == [
        DiceRolled((1,), 2, 5),
        points(1, 2, Cause.BATTLE_LOST),
        MeepleReturned(1, Size.LARGE, (3, 1), Side.W),
        BattleWon((0,)),
        points(0, 5, Cause.COMPLETED),
        MeepleReturned(0, Size.SMALL, (1, 1), Side.E),
    ]


def test_a_teams_points_come_in_one_event_for_both_seats():
    state = play("route-w 1,0: ?", start="route-e", players=4, teams=True)
    scored = [event for event in step(state, "deploy small W") if isinstance(event, PointsScored)]
    assert scored == [PointsScored((0, 2), 2, Cause.COMPLETED, ROUTE, ((0, 0), (1, 0)), 0)]


def test_the_end_of_the_game():
    state = play("space 1,0: small planet 0,0", "space 1,1: ?", start="planet-rebel", left=[])
    assert step(state, "pass") == [
        PointsScored((0,), 5, Cause.GAME_END, PLANET, ((0, 0), (1, 0), (1, 1)), 1),
        GameEnded((5, 0), (0,)),
    ]


def test_every_viewer_is_told_all_that_the_steps_returned():
    state = play(start="planet", left=["space"] * 2)
    events = run(state, "space 1,0: small planet 0,0", "space 1,1: large planet 0,0", "roll 3 2")
    assert events[-1] == GameEnded((3, 2), (0,))
    for viewer in (0, 1, PUBLIC, ALL):
        assert state.events(viewer) == events
