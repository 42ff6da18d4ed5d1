"""Wrong and unusual arguments to `astroludo.testing`."""

import copy
import pickle

import numpy as np
import pytest
from hypothesis import strategies as st

import astroludo
from astroludo import SetupError
from astroludo.testing import GameMachine, card_sets, fuzz, games, moves, shrink, states, tile_sets
from fuzzing.kit import sample

GAME = astroludo.make("constellations")
RECORD = GAME.new_state(1).record()


@pytest.mark.parametrize(
    ("call", "error", "complaint"),
    [
        (lambda: moves(GAME), TypeError, "state must be a State, not Game"),
        (lambda: states(GAME, manual_chance="no"), TypeError, "manual_chance must be"),
        (lambda: sample(states(st.just("carcassonne"))), TypeError, "must be a Game, not str"),
        (lambda: sample(games("carcassonne", colors=5)), (TypeError, SetupError), "^colors"),
        (lambda: sample(games("carcassonne", players="2")), (TypeError, SetupError), "^players"),
        (lambda: tile_sets(min_tiles=2.5), TypeError, "min_tiles must be an integer"),
        (lambda: card_sets(max_cards=None), TypeError, "max_cards must be an integer"),
        (lambda: fuzz(GAME, seconds="1"), TypeError, "seconds must be a number"),
        (lambda: fuzz(GAME, seconds=10**400), SetupError, "seconds is too large"),
        (lambda: fuzz(GAME, games="1"), TypeError, "games must be an integer"),
        (lambda: fuzz(GAME, seed=1.5), TypeError, "seed must be an integer"),
        (lambda: shrink(RECORD, True), TypeError, "fails must be a function"),
        (lambda: shrink(RECORD, bool, seconds=None), TypeError, "seconds must be a number"),
        (lambda: GameMachine().start_game("carcassonne", 1), TypeError, "game must be a Game"),
        (lambda: GameMachine().play("pass"), SetupError, "no game has begun"),
        (lambda: GameMachine().play_on(None, 1, 1), SetupError, "no game has begun"),
    ],
)
def test_a_wrong_argument_is_named(call, error, complaint):
    with pytest.raises(error, match=complaint):
        call()


def test_numpy_scalars_serve_as_numbers():
    report = fuzz(GAME, games=np.int8(1), seed=np.uint64(5), seconds=np.float32(60))
    assert (type(report.seed), report.seed, report.games) == (int, 5, 1)
    assert copy.deepcopy(report) == pickle.loads(pickle.dumps(report)) == report
    for tiles in sample(tile_sets(min_tiles=np.int8(100), max_tiles=np.int8(100)), 5):
        assert sum(tile.count for tile in tiles.tiles) == 100
