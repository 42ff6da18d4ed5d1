"""S35 line by line, and what a move would do to the points."""

import dataclasses
import pickle
from collections import Counter

import pytest

from astroludo import starfarers as sf
from starfarers.table import (
    COLONIES,
    SPACEPORTS,
    colony_ship,
    flying,
    make_game,
    meeting,
    play,
    rolling,
    seat,
    trade_ship,
    trading,
)


def line(owner, points, cause, **earned_by):
    blank = dict.fromkeys(("at", "people", "hex", "disc", "fame"))
    return sf.ScoreLine((owner,), points, cause, True, **blank | earned_by)


def lines(state, cause):
    return [it for it in state.score_sheet().lines if it.cause == cause]


@pytest.mark.parametrize("players", [3, 4])
def test_s3_the_starting_pieces_have_lines(players):
    sheet = make_game(players=players).new_state(1).score_sheet()
    expected = Counter()
    for owner in range(players):
        expected.update(line(owner, 1, "colony", at=at) for at in COLONIES[owner])
        expected.update([line(owner, 2, "spaceport", at=SPACEPORTS[owner])])
        expected.update([line(owner, 0, "fame", fame=1)])
    assert Counter(sheet.lines) == expected
    assert sheet.scores == sheet.projected_scores == (4,) * players


def test_s5_before_the_founding_rounds_there_is_only_fame():
    sheet = make_game(setup="explorer").new_state(1).score_sheet()
    assert sheet.lines == tuple(line(owner, 0, "fame", fame=1) for owner in range(4))


def test_s13_a_spaceport_takes_the_place_of_its_colony():
    state = trading(p0=seat("3 carbon, 2 food"))
    play(state, "build spaceport 19,28")
    on_site = [it for it in state.score_sheet().lines if it.at == (19, 28)]
    assert on_site == [line(0, 2, "spaceport", at=(19, 28))]


def test_s23_a_markers_line_goes_with_the_marker():
    state = flying(
        p0=seat(ships=[trade_ship(5, 2)], pods=3, friends=["speed"]),
        p1=seat(friends=["combat"], markers=["scientists"]),
    )
    assert lines(state, "marker") == [line(1, 2, "marker", people="scientists")]
    assert state.preview("fly 5,2 4,1").score_changes == (2, -2, 0, 0)
    play(state, "fly 5,2 4,1")
    assert lines(state, "marker") == [line(0, 2, "marker", people="scientists")]


def test_s20_a_cleared_planet_is_named_with_its_old_disc():
    state = flying(p0=seat(ships=[trade_ship(16, 21)], cannons=4))
    preview = state.preview("fly 16,21 14,21")
    assert (preview.score_changes, preview.projected_scores) == ((1, 0, 0, 0), (5, 4, 4, 4))
    assert preview.events == tuple(play(state, "fly 16,21 14,21"))
    play(state, "disc 9")
    base = sf.Obstacle("pirate", 4)
    assert lines(state, "hazard") == [line(0, 1, "hazard", hex=(4, 21), disc=base)]


@pytest.mark.parametrize(("fame", "points"), [(1, 0), (2, 1), (7, 3)])
def test_s35_fame_is_one_line(fame, points):
    state = rolling(p0=seat(fame=0), p1=seat(fame=fame))
    assert lines(state, "fame")[0] == line(1, points, "fame", fame=fame)


def test_a_ship_that_could_found_is_projected_no_point():
    state = flying(p0=seat(ships=[colony_ship(5, 20)]))
    assert state.projected_scores == (4, 4, 4, 4)
    assert state.preview("found 5,20").projected_scores == (5, 4, 4, 4)


def test_s36_a_preview_shows_the_win_and_leaves_the_state_alone():
    state = trading(p0=seat("goods", friends=["fame"], fame=17))
    before = state.copy()
    assert state.preview("buy fame").events[-1] == sf.GameEnded(0)
    after = state.afterstates()
    assert after.actions[after.is_over].tolist() == [[state.encode_move("buy fame")]]
    assert state == before


def test_the_sheet_prints_as_a_table():
    bare = seat(colonies=[], spaceports=[], ships=[], fame=0)
    state = rolling(
        players=3,
        discs={2: [3, 4, 5]},
        cleared={2: {"seat": 2, "disc": "ice 3"}},
        p0=seat(colonies=[(19, 28)]),
        p1=bare | {"friendship_cards": ["levy"], "fame": 5},
        p2=bare,
    )
    assert str(state.score_sheet()).splitlines() == [
        "Seat 0  Seat 1  Seat 2",
        "     1                    colony: at 19,28",
        "     2                    spaceport: at 4,27",
        "     0                    fame: 1 piece",
        "             2            marker: diplomats",
        "             2            fame: 5 pieces",
        "                     1    hazard: ice 3 on hex 9,18",
        "     3       4       1  Score",
    ]


def test_lines_are_typed_frozen_values():
    (fame, *_) = lines(meeting(3), "fame")
    assert fame.cause is sf.PointCause.FAME
    assert pickle.loads(pickle.dumps(fame)) == fame
    with pytest.raises(dataclasses.FrozenInstanceError):
        fame.points = 9
