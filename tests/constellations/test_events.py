"""What each step reports."""

from astroludo import ALL, PUBLIC
from astroludo.constellations import (
    CardDrawn,
    CardPlaced,
    Cause,
    Color,
    Corner,
    GameEnded,
    PointsScored,
    ShipLanded,
    ShipLeft,
)
from constellations.table import build, dealt, play


def test_a_plain_turn():
    state = play("wait", then=["bbgy"])
    assert state.play("place bbgy 1,0 90") == [CardPlaced(1, "bbgy", (1, 0), 90, matched=True)]
    assert state.copy().play("pass") == []
    assert state.play("land NE") == [
        ShipLanded(1, Color.BLUE, (1, 0), Corner.NE),
        PointsScored(1, 2, Cause.LANDED, Color.BLUE),
    ]
    assert state.play("draw yyyy") == [CardDrawn(1, "yyyy")]


def test_a_play_without_a_match_says_so():
    state = dealt("bbbb", "rrrr", "rrrr", "rrrr")
    assert state.play("place rrrr 0,1 0") == [CardPlaced(0, "rrrr", (0, 1), 0, matched=False)]


def test_a_merger_pays_each_owner_what_is_new_to_them():
    state = build("bbyy 1,-1: NW", "bgyy 3,-1: NW", then=["bbyy"])
    assert state.play("place bbyy 2,-1 0") == [
        CardPlaced(0, "bbyy", (2, -1), 0, matched=True),
        PointsScored(0, 5 - 2, Cause.GROWN, Color.BLUE),
        PointsScored(1, 5 - 1, Cause.GROWN, Color.BLUE),
    ]


def test_a_ship_that_moves_gives_up_what_its_constellation_has_grown_to():
    state = build("bbyy 1,-1: NW", "bgyy 2,-1", "rbyy 3,-1: ?")
    assert state.play("land NE") == [
        ShipLeft(0, Color.BLUE, (1, -1), Corner.NW),
        PointsScored(0, -3, Cause.LEFT, Color.BLUE),
        ShipLanded(0, Color.BLUE, (3, -1), Corner.NE),
        PointsScored(0, 1, Cause.LANDED, Color.BLUE),
    ]


def test_the_end_of_the_game():
    state = build("bbyy 1,-1: NW", "yyyy 2,-1: ?", last=True)
    assert state.play("pass") == [GameEnded((2, 0), (0,))]


def test_a_drawn_card_is_named_only_to_its_holder():
    state = dealt("bgry", "bbbb", "bbbb", "bbbb")
    own, others = [CardDrawn(0, "bbbb")] * 3, [CardDrawn(1, "yyyy")] * 3
    assert state.events(ALL) == own + others
    assert state.events(0) == own + [CardDrawn(1, None)] * 3
    assert state.events(PUBLIC) == [CardDrawn(0, None)] * 3 + [CardDrawn(1, None)] * 3
