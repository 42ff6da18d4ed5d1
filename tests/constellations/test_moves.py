"""The notation, the other ways to write a move, and what a refusal says."""

import pytest

from astroludo import NotationError, Reason
from astroludo.constellations import Corner, Draw, Game, Land, Pass, Place
from constellations.table import build, dealt, new_state, play
from scripted import check_explanation, check_spellings

MOVES = {
    "draw bbgr": Draw("bbgr"),
    "place bbgr 1,-2 270": Place("bbgr", (1, -2), 270),
    "land NE": Land(Corner.NE),
    "pass": Pass(),
}


@pytest.mark.parametrize(("text", "move"), MOVES.items())
def test_a_move_is_read_as_people_type_it(text, move):
    assert str(move) == text
    spaced = "  " + text.replace(" ", "   ").replace(",", ", ") + " "
    for spelling in (text, text.upper(), text.lower(), text.title(), spaced):
        assert Game().parse_move(spelling) == move


@pytest.mark.parametrize(
    "text",
    [
        "",
        "draw",
        "place 1,0 0",
        "place bbgr 1,0",
        "place bbgr 1,0 45",
        "place bbgr 1,0 0 0",
        "land",
        "land N",
        "land NE SW",
        "pass pass",
        "roll 5",
    ],
)
def test_text_that_is_no_move(text):
    with pytest.raises(NotationError):
        Game().parse_move(text)


def placing():
    return dealt("bbbb", "bgbg", "bbbb", "rrrr")


@pytest.mark.parametrize(
    ("state", "listed", "others"),
    [
        (placing, "place bgbg 1,0 90", ["place bgbg 1,0 270", Place("bgbg", (1, 0), 270)]),
        (placing, "place bbbb 0,-1 0", ["place bbbb 0,-1 90", "PLACE BBBB 0, -1 180"]),
        (lambda: play("byyy 1,0: ?"), "land NE", ["land SE", "land sw", Land(Corner.SW)]),
    ],
    ids=["half turn", "any turn", "another corner"],
)
def test_an_equivalent_spelling_plays_the_listed_move(state, listed, others):
    check_spellings(state, listed, others)


def landing():
    """Seat 0's card extends its own blue at NW, and the green of seat 1 at NE."""
    return build("bbyy 1,-1: NW", "ggyy 3,-1: NW", "bgyy 2,-1: ?")


def dealing():
    return new_state("bgry", ["yyyy"] * 6)


def over():
    return build(last=True)


@pytest.mark.parametrize(
    ("state", "move", "reason", "named"),
    [
        (placing, "place bbbb 0,0 0", Reason.CELL_TAKEN, ["0,0"]),
        (placing, "place bbbb 1,1 0", Reason.CELL_DETACHED, ["1,1"]),
        (placing, "place bbbb 30000,-30000 0", Reason.CELL_DETACHED, ["30000,-30000"]),
        (placing, "place yyyy 1,0 0", Reason.CARD_NOT_IN_HAND, ["yyyy", "hand|hold"]),
        (placing, "place rrrr 1,0 0", Reason.NO_MATCHING_PLANET, ["planet", "color|match"]),
        (placing, "pass", Reason.WRONG_PHASE, ["place|play"]),
        (placing, "land NW", Reason.WRONG_PHASE, ["place|play"]),
        (landing, "land NW", Reason.CONSTELLATION_OWN, ["blue"]),
        (landing, "land NE", Reason.CONSTELLATION_TAKEN, ["green"]),
        (landing, "draw yyyy", Reason.WRONG_PHASE, ["land"]),
        (landing, "place yyyy 0,1 0", Reason.WRONG_PHASE, ["land"]),
        (dealing, "draw bgry", Reason.IMPOSSIBLE_OUTCOME, ["bgry", "left|deck"]),
        (dealing, "pass", Reason.WRONG_PHASE, ["draw|deal"]),
        (over, "pass", Reason.GAME_OVER, ["over"]),
    ],
)
def test_a_refusal_gives_its_reason_and_names_the_cause(state, move, reason, named):
    check_explanation(state(), move, reason, named)


def test_a_card_that_is_not_in_the_set_is_named():
    with pytest.raises(ValueError, match="comet"):
        placing().play("place comet 1,0 0")
