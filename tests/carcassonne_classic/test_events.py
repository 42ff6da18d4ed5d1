"""What each step reports, and the score sheet."""

from dataclasses import replace

from astroludo import ALL, PUBLIC
from astroludo.carcassonne_classic import (
    GameEnded,
    MeepleDeployed,
    MeepleReturned,
    PointsScored,
    TileDiscarded,
    TileDrawn,
    TilePlaced,
)
from carcassonne_classic.table import build, play, run


def in_order(events):
    return [
        replace(it, cells=tuple(sorted(it.cells))) if isinstance(it, PointsScored) else it
        for it in events
    ]


def points(seats, amount, cause, kind, *cells, **facts):
    plain = {"pennants": 0, "inn": False, "cathedral": False, "cities": 0}
    return PointsScored(seats, amount, cause, kind, cells, **plain | facts)


def test_a_discard_and_then_a_plain_turn():
    state = play("wait", left=["c", "a", "grass"])
    assert state.play("draw c") == [TileDrawn(1, "c"), TileDiscarded(1, "c")]
    assert state.play("draw a") == [TileDrawn(1, "a")]
    assert state.play("place 1,0 270") == [TilePlaced(1, "a", (1, 0), 270)]
    assert state.copy().play("pass") == []
    assert state.copy().play("deploy road E") == [MeepleDeployed(1, "road", (1, 0), "E", False)]
    assert state.play("deploy cloister") == [MeepleDeployed(1, "cloister", (1, 0), None, False)]


def test_a_city_taken_and_scored_in_one_step():
    state = play("city-w-pennant 1,0: ?", start="city-e-cathedral", inns_and_cathedrals=True)
    assert in_order(state.play("deploy large city W")) == [
        MeepleDeployed(0, "city", (1, 0), "W", True),
        points((0,), 9, "completed", "city", (0, 0), (1, 0), pennants=1, cathedral=True),
        MeepleReturned(0, "city", (1, 0), "W", True),
    ]


def test_tied_players_share_one_event_and_their_meeples_follow_it():
    state = build("road-e-inn 1,1: road E", "road-w 3,1: road W", "road-ew 2,1: ?")
    paid, *returned = in_order(state.play("pass"))
    assert paid == points((0, 1), 6, "completed", "road", (1, 1), (2, 1), (3, 1), inn=True)
    assert sorted(returned, key=lambda it: it.seat) == [
        MeepleReturned(0, "road", (1, 1), "E", False),
        MeepleReturned(1, "road", (3, 1), "W", False),
    ]


def test_the_last_turn_is_scored_before_the_end_and_no_meeple_leaves_then():
    state = play("grass 0,1: farm NNW", "city-s 0,-1: ?", start="e", left=[])
    assert in_order(state.play("deploy city S"))[1:] == [
        points((1,), 4, "completed", "city", (0, -1), (0, 0)),
        MeepleReturned(1, "city", (0, -1), "S", False),
        points((0,), 3, "game_end", "farm", (0, 0), (0, 1), cities=1),
        GameEnded((3, 4), (1,)),
    ]
    assert state.events(0) == state.events(PUBLIC) == state.events(ALL)


def lines(state):
    sheet = state.score_sheet()
    return sorted((it.kind, it.seats, it.points, it.cause, it.is_settled) for it in sheet.lines)


def test_the_sheet_has_a_line_for_each_occupied_feature_even_at_0_and_the_end_settles_them():
    script = ["city-s 0,-1: city S", "inn-straight 1,0: road E", "u 2,0: farm NNW"]
    state = play(*script, start="d")
    city = ("city", (0,), 4, "completed", True)
    to_come = [("farm", (0,), 3, "game_end"), ("road", (1,), 0, "game_end")]
    assert lines(state) == [city, *((*it, False) for it in to_come)]
    text = str(state.score_sheet())
    assert "(1 complete city)" in text
    assert "(3 tiles, inn)" in text
    run(state, "grass 0,1")
    assert lines(state) == [city, *((*it, True) for it in to_come)]
    assert state.scores == state.projected_scores == (7, 0)


def test_a_feature_that_is_complete_but_not_yet_scored_is_projected_in_full():
    state = play("g 1,0: city E", "city-w 2,0: ?", start="city-e")
    assert lines(state) == [("city", (0,), 6, "completed", False)]


def test_a_loaded_positions_points_are_carried_over():
    played = play("city-s 0,-1: city S", start="d")
    loaded = played.game.state_from_dict(played.to_dict(), manual_chance=True)
    assert lines(loaded) == [(None, (0,), 4, "carried_over", True)]
