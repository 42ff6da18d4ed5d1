"""G6 to G10: landing, moving, sharing and winning, with the two worked examples."""

import pytest

from astroludo import Reason
from constellations.table import build, constellation, play, ships
from scripted import legal, refusal


@pytest.mark.parametrize(
    ("card", "corners"),
    [
        ("bgry", ["NW", "NE", "SE", "SW"]),
        ("byby", ["NW", "NE", "SE", "SW"]),
        ("ybby", ["NW", "NE"]),
        ("bbyy", ["NW", "SE"]),
        ("gbby", ["NW", "NE", "SW"]),
        ("yyyy", ["NW"]),
    ],
)
def test_g6_each_constellation_on_the_card_is_one_landing(card, corners):
    assert legal(play(f"{card} 1,0: ?")) == {"pass"} | {f"land {corner}" for corner in corners}


def test_g6_a_landing_is_named_as_the_card_lies():
    state = play(then=["bbgy"])
    state.play("place bbgy 1,0 90")
    assert legal(state) == {"pass", "land NW", "land NE", "land SW"}
    state.play("land SW")
    assert ships(state) == {(0, "green"): ((1, 0), "SW")}


def test_g6_diagonal_planets_that_join_off_the_card_are_one_landing():
    state = play("yyyy 1,0", "yyyy 0,1", "bygy 1,1: ?")
    assert legal(state) == {"pass", "land NW", "land NE", "land SE"}
    assert state.encode_move("land SW") == state.encode_move("land NE")


def test_g6_only_one_ship_lands_in_a_turn():
    state = play("bgry 1,0: ?")
    state.play("land NW")
    assert refusal(state, "land NE").reason == Reason.WRONG_PHASE


def test_g6_a_ship_anywhere_in_the_constellation_bars_it():
    state = build("bbyy 1,-1: NW", "bbyy 2,-1", "wait", "bgyy 3,-1: ?")
    assert legal(state) == {"pass", "land NE", "land SE"}


def test_g6_a_constellation_that_the_card_joins_to_a_taken_one_is_barred():
    state = build("bbyy 1,-1: NW", "bbyy 3,-1", "wait", "bbyy 2,-1: ?")
    assert legal(state) == {"pass", "land SE"}


def test_g6_another_constellation_of_a_taken_color_is_free():
    state = build("bbyy 1,-1: NW", "gbyy 2,-1: NE")
    assert state.scores == (2, 1)


def test_g6_landing_is_asked_even_when_only_a_pass_is_left():
    state = play("yyyy 1,0: NW", "yyyy 2,0: ?")
    assert (state.player, legal(state)) == (1, {"pass"})


def test_g7_a_player_can_hold_all_four_colors():
    state = play(
        "bbyy 1,0: NW", "wait", "gryy 2,0: NW", "wait", "rryy 3,0: NW", "wait", "yyyy 4,0: NW"
    )
    assert set(ships(state)) == {(0, color) for color in ["blue", "green", "red", "yellow"]}
    assert state.scores == (2 + 1 + 3 + 26, 0)


def test_g7_landing_on_a_held_color_moves_that_ship_even_at_a_loss():
    state = build("bbyy 1,-1: NW", "wait", "ggyy 2,-1: NW", "wait", "rbyy 3,-1: NE")
    assert ships(state) == {(0, "blue"): ((3, -1), "NE"), (0, "green"): ((2, -1), "NW")}
    assert state.scores == (1 + 2, 0)


def test_g7_a_constellation_given_up_is_free_for_others():
    state = build("bbyy 1,-1: NW", "wait", "rbyy 4,-1: NE", "bbyy 2,-1: NW")
    assert state.scores == (1, 4)


def test_g7_landing_in_ones_own_constellation_is_no_move():
    state = build("bbyy 1,-1: NW", "wait", "bbyy 2,-1: ?")
    assert legal(state) == {"pass", "land SE"}


def shared(*script, **options):
    """Seats 0 and 1 share six blue planets, and seat 1 is next."""
    return build("bbyy 1,-1: NW", "bbyy 3,-1: NW", "bbyy 2,-1", *script, **options)


def test_g8_each_owner_scores_all_of_a_shared_constellation_as_it_grows():
    state = shared()
    assert (state.scores, constellation(state, (2, -1), "NW").owners) == ((6, 6), (0, 1))
    assert shared("bgyy 4,-1").scores == (7, 7)


def test_g8_a_bystander_can_join_two_constellations():
    assert shared(players=3).scores == (6, 6, 0)


def test_g8_an_owner_cannot_land_in_it_again():
    assert legal(shared("bbyy 4,-1: ?")) == {"pass", "land SE"}


def test_g8_an_owner_who_leaves_takes_nothing_from_the_other():
    state = shared("gbyy 4,-1: NE")
    assert (state.scores, constellation(state, (2, -1), "NW").owners) == ((6, 1), (0,))


def test_g8_four_players_can_share():
    landings = [f"bbyy {x},-1: NW" for x in (1, 3, 5, 7)]
    bridges = [f"bbyy {x},-1" for x in (2, 6, 4)]
    assert build(*landings, *bridges, players=4).scores == (14,) * 4


def test_g9_the_score_grows_as_the_card_is_placed_whoever_places_it():
    assert build("bbyy 1,-1: NW", "bgyy 2,-1: ?").scores == (3, 0)


def test_g9_the_last_card_has_its_landing():
    state = build("bbyy 1,-1: ?", last=True)
    assert (state.is_over, state.winners, state.returns) == (False, (), (0, 0))
    state.play("land NW")
    assert (state.is_over, state.is_truncated, state.player) == (True, False, None)
    assert (state.scores, state.winners, state.returns) == ((2, 0), (0,), (1, -1))
    assert state.legal_moves() == []


def test_g10_points_come_before_the_largest_constellation():
    state = build("bbyy 1,-1: NW", "rryr 2,-1: NW", "ggyy 3,-1: NW", last=True)
    assert (state.scores, state.winners) == ((4, 3), (0,))


def test_g10_the_largest_constellation_breaks_a_tie():
    state = build("bbyy 1,-1: NW", "rryr 2,-1: NW", "gyyy 3,-1: NW", last=True)
    assert (state.scores, state.winners, state.returns) == ((3, 3), (1,), (-1, 1))


def test_g10_only_the_tied_players_constellations_are_compared():
    state = build(
        "bbyy 1,-1: NW",
        "ggyy 2,-1: NW",
        "rryr 3,-1: NW",
        "ggyy 4,-1: NW",
        "bbyy 5,-1: NW",
        players=3,
        last=True,
    )
    assert (state.scores, state.winners) == ((4, 4, 3), (0, 1))
    assert state.returns == (0.5, 0.5, -1)


def test_g10_the_second_largest_constellation_breaks_no_tie():
    # Seat 0 holds 3 + 2, and seat 1 holds 3 + 1 + 1.
    state = build(
        "bbyb 0,-1: NW",
        "rryr 1,-1: NW",
        "ggyy 2,-1: NW",
        "byyy 3,-1: NW",
        "wait",
        "gyyy 5,-1: NW",
        last=True,
    )
    assert (state.scores, state.winners, state.returns) == ((5, 5), (0, 1), (0, 0))


def test_g10_a_constellation_given_up_breaks_no_tie():
    state = build("bbyb 1,-1: NW", "rryy 2,-1: NW", "bbyy 3,-1: NW", last=True)
    assert (state.scores, state.winners) == ((2, 2), (0, 1))


def test_g10_a_game_without_a_landing_is_shared():
    state = build(last=True)
    assert (state.is_over, state.scores, state.winners) == (True, (0, 0), (0, 1))


def test_the_example_of_a_card_whose_yellow_is_taken():
    state = play("yyyy 1,0: NW", "brry 2,0: ?")
    assert legal(state) == {"pass", "land NW", "land NE"}
    assert refusal(state, "land SW").reason == Reason.CONSTELLATION_TAKEN


def test_the_example_of_a_ship_that_leaves_a_walled_in_constellation():
    state = build("yyyb 1,-1: SW", "yyyy 0,-1", "bbyy 4,-1: ?")
    assert constellation(state, (1, -1), "SW").open_ends == 0
    state.play("land NW")
    assert (ships(state), state.scores) == ({(0, "blue"): ((4, -1), "NW")}, (2, 0))
