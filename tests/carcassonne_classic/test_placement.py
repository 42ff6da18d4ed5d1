"""K1 to K4: the players, the turn, and where tiles go."""

import pytest

from astroludo import ALL, SetupError, make
from astroludo.carcassonne_classic import Game, Phase, PlacedTile, Supply, TileCount
from carcassonne_classic.table import build, feature, play, run
from scripted import legal, odds


@pytest.mark.parametrize(("players", "expansion"), [(2, False), (5, False), (2, True), (6, True)])
def test_k1_each_player_has_seven_meeples(players, expansion):
    state = Game(players, inns_and_cathedrals=expansion).new_state(0)
    assert state.view(ALL).supplies == (Supply(small=7, large=int(expansion)),) * players


@pytest.mark.parametrize(("players", "expansion"), [(1, False), (6, False), (1, True), (7, True)])
def test_k1_two_to_five_play_or_six_with_the_expansion(players, expansion):
    with pytest.raises(SetupError, match="players"):
        Game(players, inns_and_cathedrals=expansion)


def test_k1_the_default_is_the_base_game_for_two_with_farmers():
    game = make("carcassonne_classic")
    assert (game.num_players, game.farmers, game.inns_and_cathedrals) == (2, True, False)
    assert game.tiles.name == "classic-1"


@pytest.mark.parametrize(("expansion", "total"), [(False, 72), (True, 90)])
def test_k2_one_of_the_four_start_tiles_lies_unturned_and_the_rest_are_the_pile(expansion, total):
    state = Game(inns_and_cathedrals=expansion).new_state(0, manual_chance=True)
    assert state.view(ALL).tiles == (PlacedTile("d", (0, 0), 0),)
    assert (odds(state)["draw d"], odds(state)["draw v"]) == (3 / (total - 1), 9 / (total - 1))


def test_k2_turns_go_round_and_ask_for_each_step_even_without_a_choice():
    state = play(start="city-nsw", left=["grass"] * 5, players=3, farmers=False)
    for turn in range(4):
        steps = ["draw grass", f"place {turn + 1},0 0", "pass"]
        for phase, step in zip([Phase.DRAW, Phase.PLACE, Phase.DEPLOY], steps, strict=True):
            assert (state.view(ALL).phase, state.view(ALL).active) == (phase, turn % 3)
            assert turn > 0 or legal(state) == {step}
            state.play(step)


@pytest.mark.parametrize("ours", ["road", "city", "grass"])
@pytest.mark.parametrize("theirs", ["road", "city", "grass"])
def test_k3_a_side_matches_only_its_own_kind(ours, theirs):
    state = play(start=f"{theirs}-s", left=[f"{ours}-n"])
    state.play(f"draw {ours}-n")
    assert state.is_legal("place 0,1 0") == (ours == theirs)


def test_k3_a_curve_beside_the_start_tile():
    state = play(start="d", left=["v"])
    state.play("draw v")
    # Turned clockwise, it joins S and W, then W and N, N and E, E and S.
    turns = {"1,0": (0, 90), "-1,0": (180, 270), "0,1": (0, 270)}
    assert legal(state) == {f"place {cell} {it}" for cell in turns for it in turns[cell]}


def test_k3_every_shared_side_must_match():
    state = play("road-s 1,0", "city-e 0,1", left=["road-n", "road-n-city-w"])
    assert state.fitting_tiles((1, 1)) == (TileCount("road-n-city-w", 1),)
    state.play("draw road-n")
    assert not any(state.is_legal(f"place 1,1 {turn}") for turn in (0, 90, 180, 270))


@pytest.mark.parametrize(
    ("name", "start", "turns"),
    [
        ("b", "grass", [0]),
        ("x", "road-s", [0]),
        ("u", "road-s", [90]),
        ("four-caps", "city-s", [0]),
        ("two-curves", "road-s", [0, 90]),
        ("road-n-inn-road-s", "road-s", [0, 180]),
        ("city-n-pennant-city-s", "city-s", [0, 180]),
    ],
)
def test_k3_of_rotations_with_the_same_features_the_smallest_is_listed(name, start, turns):
    state = play(start=start, left=[name])
    state.play(f"draw {name}")
    assert sorted(it.rotation for it in state.legal_moves() if it.cell == (0, 1)) == turns


def test_k3_a_hole_that_no_tile_fits_is_left_in_the_table():
    ring = ["city-e 1,1: city E", "cloister 1,2: cloister", "road-n 2,2", "grass 3,2", "grass 3,1"]
    state = build(*ring, "grass 0,1", "grass 0,2", left=["grass"] * 3 + ["city-w"])
    assert state.fitting_tiles((2, 1)) == ()
    assert state.closing_odds(feature(state, (1, 1), "E")) == 0
    run(state, "grass 0,3", "grass 1,3", "grass 2,3", "city-w -1,0")
    assert (state.is_over, state.scores) == (True, (1, 8))


def test_k4_a_tile_that_fits_nowhere_leaves_the_game_and_its_player_draws_again():
    state = play("wait", left=["c", "grass"])
    state.play("draw c")
    view = state.view(ALL)
    assert (view.phase, view.active, view.discarded) == (Phase.DRAW, 1, (TileCount("c", 1),))
    assert odds(state) == {"draw grass": 1}


def test_k4_a_tile_that_fits_nowhere_does_not_count_in_the_odds():
    state = play(start="road-e", left=["c", "road-w", "road-ew", "road-ew", "grass"])
    assert state.closing_odds(feature(state, (0, 0), "E")) == 1 / 4


def test_k4_the_game_ends_if_the_last_tile_fits_nowhere():
    state = play("cloister 1,0: cloister", left=["c"])
    state.play("draw c")
    assert (state.is_over, state.scores) == (True, (2, 0))
