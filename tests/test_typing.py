"""A type checker knows each game's own classes, and generic code takes every game."""

import pytest
from mypy import api

pytestmark = pytest.mark.slow

PROGRAM = """
from typing import assert_never, assert_type

import astroludo
from astroludo import carcassonne, constellations


def first_move(game: astroludo.Game) -> astroludo.Move:
    state = game.new_state(seed=1)
    move = state.legal_moves()[0]
    state.play(move)
    return move


def describe(move: constellations.Move) -> str:
    match move:
        case constellations.Draw(card) | constellations.Place(card):
            return card
        case constellations.Land() | constellations.Pass():
            return "ship"
        case _:
            assert_never(move)


first_move(carcassonne.Game())
first_move(astroludo.make("constellations"))
state = carcassonne.Game(players=3).new_state()
generic: astroludo.State = state
assert_type(state.copy(), carcassonne.State)
assert_type(state.legal_moves(), list[carcassonne.Move])
assert_type(state.play("pass"), list[carcassonne.Event])
assert_type(state.view(0).features[0].worth, int)
assert_type(state.game.tiles, carcassonne.TileSet)
state.play(constellations.Pass())  # type: ignore[arg-type]
state.view(state.player)  # type: ignore[arg-type]
"""


def test_users_code_type_checks(tmp_path):
    # Under --strict an ignore that silences nothing is an error, so the last two lines must fail.
    report, _, status = api.run(
        ["--strict", "--config-file=", f"--cache-dir={tmp_path}", "-c", PROGRAM]
    )
    assert status == 0, report
