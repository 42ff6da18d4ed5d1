"""G1 to G5: the deal, the turn, where a card may lie, and what a constellation is."""

import pytest

from astroludo import ALL, PUBLIC, Reason, SetupError
from astroludo.constellations import Game, Hand, Phase, PlacedCard
from constellations.table import constellation, dealt, new_state, play
from scripted import legal, odds, refusal


@pytest.mark.parametrize("players", [1, 5])
def test_g1_two_to_four_play(players):
    with pytest.raises(SetupError, match="players"):
        Game(players)


def test_g1_the_start_card_lies_unturned_and_is_not_dealt():
    state = Game().new_state(0, manual_chance=True)
    planets = ("blue", "green", "red", "yellow")
    assert state.view(ALL).cards == (PlacedCard("start", (0, 0), 0, planets),)
    assert list(odds(state).values()) == [1 / 48] * 48
    assert "draw start" not in legal(state)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_g1_each_seat_is_dealt_its_three_cards_before_the_next(players):
    state = Game(players).new_state(0, manual_chance=True)
    names = [card.name for card in state.game.cards.cards[1:]]
    for n in range(3 * players):
        assert (state.is_chance, state.player, state.view(ALL).active) == (True, None, n // 3)
        state.play(f"draw {names[n]}")
    view = state.view(ALL)
    assert [set(hand.cards) for hand in view.hands] == [
        set(names[3 * seat : 3 * seat + 3]) for seat in range(players)
    ]
    assert (state.player, view.deck_size, view.ships) == (0, 48 - 3 * players, ())


def test_g1_a_hand_is_hidden_from_the_others():
    state = dealt("bgry", "bbbb", "bbbb", "bbbb")
    assert state.view(0).hands == (Hand(3, ("bbbb",) * 3), Hand(3, None))
    assert state.view(PUBLIC).hands == (Hand(3, None), Hand(3, None))
    assert state.history(0) == ["draw bbbb"] * 3 + ["draw ?"] * 3
    assert state.history(1) == ["draw ?"] * 3 + ["draw yyyy"] * 3


def test_g2_a_turn_is_place_land_draw_and_goes_round_the_table():
    state = play(players=3, then=["yyyy"] * 2)
    for x, seat in enumerate([0, 1, 2, 0], start=1):
        assert (state.view(ALL).phase, state.player) == (Phase.PLACE, seat)
        state.play(f"place yyyy {x},0 0")
        assert (state.view(ALL).phase, state.player) == (Phase.LAND, seat)
        state.play("pass")
        view = state.view(ALL)
        assert (view.phase, view.active, view.hands[seat].size) == (Phase.DRAW, seat, 2)
        state.play("draw yyyy")
        assert [hand.size for hand in state.view(ALL).hands] == [3, 3, 3]


def test_g2_a_draw_is_as_likely_as_its_copies_are_many():
    state = new_state("bbbb", ["bbbb"] * 2 + ["gggg"] * 5)
    assert odds(state) == {"draw bbbb": 2 / 7, "draw gggg": 5 / 7}
    state.play("draw bbbb")
    assert odds(state) == {"draw bbbb": 1 / 6, "draw gggg": 5 / 6}
    state.play("draw bbbb")
    assert odds(state) == {"draw gggg": 1}


def test_g2_with_an_empty_deck_the_turn_passes_without_a_draw():
    state = dealt("yyyy", "yyyy", "yyyy", "yyyy")
    state.play("place yyyy 1,0 0")
    state.play("pass")
    assert state.player == 1
    assert [hand.size for hand in state.view(ALL).hands] == [2, 3]


@pytest.mark.parametrize(
    ("card", "cells"),
    [
        ("bbbb", ["-1,0", "0,-1"]),
        ("gggg", ["0,-1", "1,0"]),
        ("rrrr", ["1,0", "0,1"]),
        ("yyyy", ["0,1", "-1,0"]),
    ],
)
def test_g3_a_card_must_touch_its_own_color_and_copies_are_listed_once(card, cells):
    assert legal(dealt("bgry", card, card, card)) == {f"place {card} {cell} 0" for cell in cells}


def test_g3_rotation_is_clockwise_and_one_matching_pair_is_enough():
    # The blue planet goes from NW to NE, SE and SW.
    state = dealt("bggg", "brrr", "brrr", "brrr")
    assert legal(state) == {"place brrr -1,0 90", "place brrr 0,-1 270"}
    state.play("place brrr -1,0 90")
    assert state.view(ALL).cards[-1].planets == ("red", "blue", "red", "red")


@pytest.mark.parametrize("card", ["ryyg", "ygry"], ids=["across a corner", "on the far side"])
def test_g3_planets_that_do_not_touch_along_a_side_do_not_match(card):
    state = dealt("bgry", card, card, card)
    assert refusal(state, f"place {card} 1,0 0").reason == Reason.NO_MATCHING_PLANET


@pytest.mark.parametrize(
    ("card", "matches"), [("ybyy", True), ("yyyr", True), ("yyyb", False), ("gyyy", False)]
)
def test_g3_a_match_with_either_neighbor_will_do(card, matches):
    # 1,1 has blue to its north, red to its west, and green only across its corner.
    state = play("ygbb 1,0", "yrrg 0,1", start="yygy", then=[card])
    assert state.is_legal(f"place {card} 1,1 0") == matches


def test_g3_rotations_that_look_the_same_are_listed_once():
    state = dealt("bbbb", "bbbb", "bgbg", "bbgg")
    east = {move for move in legal(state) if " 1,0 " in move}
    assert east == {
        "place bbbb 1,0 0",
        *("place bgbg 1,0 0", "place bgbg 1,0 90"),
        *("place bbgg 1,0 0", "place bbgg 1,0 180", "place bbgg 1,0 270"),
    }


def test_g4_without_a_match_any_card_goes_anywhere_beside_the_table():
    state = dealt("bbbb", "ggrr", "gygy", "rrrr")
    rotations = {"ggrr": [0, 90, 180, 270], "gygy": [0, 90], "rrrr": [0]}
    assert legal(state) == {
        f"place {card} {cell} {rotation}"
        for card in rotations
        for rotation in rotations[card]
        for cell in ["0,-1", "1,0", "0,1", "-1,0"]
    }
    assert refusal(state, "place ggrr 1,1 0").reason == Reason.CELL_DETACHED
    state.play("place ggrr 1,0 0")
    assert legal(state) == {"pass", "land NW", "land SE"}


def test_g4_one_matching_play_in_the_hand_rules_out_the_others():
    state = dealt("bbbb", "ggrr", "gygy", "brrr")
    assert {move.card for move in state.legal_moves()} == {"brrr"}
    assert refusal(state, "place ggrr 1,0 0").reason == Reason.NO_MATCHING_PLANET


def test_g4_a_color_that_is_walled_in_is_no_match():
    state = play("yyyy -1,0", "yyyy 0,-1", start="byyy", then=["bbbb", "yyyy"] * 3)
    cells = ["1,0", "0,1", "-1,1", "-2,0", "-1,-1", "0,-2", "1,-1"]
    assert legal(state) == {f"place bbbb {cell} 0" for cell in cells}


@pytest.mark.parametrize(
    ("card", "sizes"),
    [
        ("bgry", [1, 1, 1, 1]),
        ("bgbg", [1, 1, 1, 1]),
        ("bbgr", [1, 1, 2]),
        ("bggb", [2, 2]),
        ("bgbb", [1, 3]),
        ("bbbb", [4]),
    ],
)
def test_g5_planets_on_one_card_join_along_sides_only(card, sizes):
    constellations = play(start=card).view(ALL).constellations
    assert sorted(each.worth for each in constellations) == sizes


def test_g5_planets_on_different_cards_join_along_sides_only():
    # The two red planets meet at a corner, in the middle of the four cards.
    state = play("ggbb 1,0", "yybb 0,1", "rbbb 1,1", start="ggry")
    sizes = sorted((each.color, each.worth) for each in state.view(ALL).constellations)
    assert sizes == [("blue", 7), ("green", 4), ("red", 1), ("red", 1), ("yellow", 3)]


def test_g5_a_ring_counts_each_planet_once():
    state = play("yyyb 1,0", "byyy 1,1", "ybyy 0,1: NE", start="yyby")
    ring = constellation(state, (0, 0), "SE")
    assert (ring.worth, ring.open_ends, state.scores) == (4, 0, (4, 0))


def test_g5_a_card_in_a_hole_joins_all_four_sides():
    ring = ["yybb 1,0", "yyyy 2,0", "byyb 2,1", "yyyy 2,2", "bbyy 1,2", "yyyy 0,2", "ybby 0,1"]
    state = play(*ring, "bbbb 1,1: NW", then=["yyyy"])
    whole = constellation(state, (1, 1), "SE")
    assert (whole.worth, whole.open_ends, state.scores) == (12, 0, (0, 12))


@pytest.mark.parametrize(("dx", "dy"), [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_the_table_has_no_edge(dx, dy):
    line = [f"yyyy {n * dx},{n * dy}" for n in range(1, 128)]
    state = play(f"{line[0]}: NW", *line[1:], last=True)
    assert (state.is_over, state.scores) == (True, (4 * 128, 0))
