"""Projected scores and the score sheet in `astroludo play`."""

import re

import pytest

from astroludo import Record, carcassonne
from frontend.samples import GAMES, finished, first
from frontend.test_screen import after, resume

ROUTE_OF_TWO = ["draw straight", "place 1,0 0", "deploy small E", "draw curve"]
GO_ON = "Press Enter to go on. \n"


def people(state):
    return ["--seats", ",".join(["human"] * state.game.num_players), "--open-hands"]


def sheet_in(out):
    return re.split(r"\S+> |Press Enter to leave", out.partition("score\n")[2])[0]


def test_an_open_route_shows_in_the_projection_and_on_the_sheet(cli):
    state = after(carcassonne.Game(), *ROUTE_OF_TWO)
    out = resume(cli, state, *people(state), typed=["board", "score"], live=True)
    assert out.count("\nif the game ended now: Red 2, Black 0\n") == 2
    assert sheet_in(out).splitlines() == [
        "Seat 0  Seat 1",
        "     0       0  Score",
        "     2            game end: route at 0,0 (2 tiles)",
        "     2       0  Score if the game ended now",
    ]
    assert Record.load("game.json").replay() == state


@pytest.mark.parametrize("name", GAMES)
def test_a_projection_that_equals_the_scores_is_left_out(cli, name):
    state = finished(GAMES[name])
    assert "ended now" not in resume(cli, state, *people(state))


@pytest.mark.parametrize("name", GAMES)
def test_score_prints_the_sheet_in_a_game_and_after_it(cli, name):
    game = GAMES[name]
    for state in (first(game, lambda it: min(it.scores) > 0), finished(game)):
        out = resume(cli, state, *people(state), typed=["SCORE"])
        assert f"{state.score_sheet()}\n" in out
        assert "No: " not in out


def test_a_long_sheet_comes_in_pages_that_fit_and_loses_no_line(cli):
    game = carcassonne.Game(5)
    state = first(game, lambda it: len(it.score_sheet().lines) > 25 and not it.is_over)
    commands = iter(["score"])

    def typed(out):
        return next(commands, None) if out.endswith("> ") else ""

    pages = sheet_in(resume(cli, state, *people(state), typed=typed, live=True)).split(GO_ON)
    heading, _, body = str(state.score_sheet()).partition("\n")
    assert len(pages) > 1
    for page in pages:
        rows = page.splitlines()
        assert rows[0] == heading
        assert len(rows) < 24
        assert max(map(len, rows)) <= 80
    assert " ".join(page.removeprefix(heading) for page in pages).split() == body.split()
