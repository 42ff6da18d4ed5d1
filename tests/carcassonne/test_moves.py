"""The notation, the other ways to write a move, and what a refusal says."""

import re

import pytest

from astroludo import NotationError, Reason
from astroludo.carcassonne import Deploy, DeployOnPlanet, Draw, Game, Pass, Place, Roll, Side, Size
from carcassonne.table import build, play
from scripted import check_explanation, check_spellings, refusal

MOVES = {
    "draw curve-rebel": Draw("curve-rebel"),
    "place 1,-2 90": Place((1, -2), 90),
    "deploy small N": Deploy(Size.SMALL, Side.N),
    "deploy large planet 0,1": DeployOnPlanet(Size.LARGE, (0, 1)),
    "pass": Pass(),
    "roll 5": Roll(5),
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
        "place 1,0",
        "place 1 0",
        "place 1,0,0 0",
        "place 1,0 45",
        "place 1,0 0 0",
        "place a,b 0",
        "deploy N",
        "deploy huge N",
        "deploy small NE",
        "deploy small planet",
        "pass pass",
        "roll",
        "roll five",
        "land NE",
    ],
)
def test_text_that_is_no_move(text):
    with pytest.raises(NotationError):
        Game().parse_move(text)


def drawn(name, **options):
    state = play(left=[name, "space"], **options)
    state.play(f"draw {name}")
    return state


@pytest.mark.parametrize(
    ("state", "listed", "others"),
    [
        (
            lambda: drawn("route-ew", start="route-s"),
            "place 0,1 90",
            ["place 0,1 270", Place((0, 1), 270)],
        ),
        (lambda: drawn("planet-rebel"), "place 1,0 0", ["place 1,0 90", "PLACE 1, 0 270"]),
        (
            lambda: play("field-esw 0,1: ?"),
            "deploy large E",
            ["deploy large S", "deploy large w", Deploy(Size.LARGE, Side.W)],
        ),
    ],
    ids=["half turn", "any turn", "another side"],
)
def test_an_equivalent_spelling_plays_the_listed_move(state, listed, others):
    check_spellings(state, listed, others)


def placing():
    return drawn("field-w", start="route-e")


def deploying():
    """Seat 0 has no large meeple, and has just extended the route of seat 1."""
    return build("planet 6,1: large planet 6,1", "route-ew 1,1: small E", "route-ew-field-s 2,1: ?")


def battling():
    return play("space 0,1: small planet 0,0", "space 1,0: small planet 0,0", start="planet")


def drawing():
    return play("route-ew 0,1", left=["field-nesw", "space"], unplaceable="reshuffle")


def over():
    return play("space 1,0", left=[])


@pytest.mark.parametrize(
    ("state", "move", "reason", "named"),
    [
        (placing, "place 0,0 0", Reason.CELL_TAKEN, ["0,0"]),
        (placing, "place 1,1 0", Reason.CELL_DETACHED, ["1,1"]),
        (placing, "place 30000,-30000 0", Reason.CELL_DETACHED, ["30000,-30000"]),
        (placing, "place 1,0 0", Reason.EDGE_MISMATCH, [r"west|\bW\b", "field", "route"]),
        (placing, "place 0,1 90", Reason.EDGE_MISMATCH, [r"north|\bN\b", "field", "space"]),
        (placing, "pass", Reason.WRONG_PHASE, ["place"]),
        (placing, "draw space", Reason.WRONG_PHASE, ["place"]),
        (deploying, "deploy small W", Reason.FEATURE_OCCUPIED, ["route"]),
        (deploying, "deploy large S", Reason.NO_MEEPLE, ["large"]),
        (deploying, "deploy small N", Reason.NO_FEATURE, [r"north|\bN\b"]),
        (deploying, "deploy small planet 1,1", Reason.NO_FEATURE, ["planet", "1,1"]),
        (deploying, "deploy small planet 3,2", Reason.NO_FEATURE, ["planet", "3,2"]),
        (deploying, "deploy small planet 6,1", Reason.PLANET_OUT_OF_REACH, ["6,1"]),
        (deploying, "place 3,1 0", Reason.WRONG_PHASE, ["deploy"]),
        (deploying, "roll 3", Reason.WRONG_PHASE, ["deploy"]),
        (battling, "pass", Reason.WRONG_PHASE, ["roll|battle"]),
        (battling, "draw space", Reason.WRONG_PHASE, ["roll|battle"]),
        (drawing, "draw route-ew", Reason.IMPOSSIBLE_OUTCOME, ["route-ew", "left"]),
        (drawing, "draw field-nesw", Reason.IMPOSSIBLE_OUTCOME, ["field-nesw", "fit"]),
        (drawing, "place 1,0 0", Reason.WRONG_PHASE, ["draw"]),
        (over, "pass", Reason.GAME_OVER, ["over"]),
        (over, "draw space", Reason.GAME_OVER, ["over"]),
    ],
)
def test_a_refusal_gives_its_reason_and_names_the_cause(state, move, reason, named):
    check_explanation(state(), move, reason, named)


def test_a_mismatch_names_the_side_that_fails_and_not_the_one_that_matches():
    state = play("route-s 1,0", "field-e 0,1", left=["route-n"])
    state.play("draw route-n")
    message = str(refusal(state, "place 1,1 0"))
    assert re.search(r"west|\bW\b", message)
    assert not re.search(r"north|\bN\b", message)


@pytest.mark.parametrize("move", ["roll 0", "roll 7", Roll(7)])
def test_a_die_has_six_faces(move):
    state = battling()
    with pytest.raises(ValueError, match="6|six"):
        state.play(move)
    assert state == battling()


def test_a_tile_that_is_not_in_the_set_is_named():
    with pytest.raises(ValueError, match="comet"):
        drawing().play("draw comet")
