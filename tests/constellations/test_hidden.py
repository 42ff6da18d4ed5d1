"""How `determinize` deals."""

import math
from collections import Counter

import pytest

from astroludo import ALL, PUBLIC, constellations
from astroludo.constellations import Card, CardDrawn, CardSet
from conformance.games import midgame


def check_deals_evenly(determinize):
    state, trials = midgame(constellations.Game(3), decisions=60), 6000
    unseen = {entry.card for entry in state.view(0).unseen}
    held = Counter(
        (seat, card)
        for seed in range(trials)
        for seat, hand in enumerate(determinize(state, seed).view(ALL).hands[1:], start=1)
        for card in hand.cards
    )
    # Of 49 cards, 31 are on the table and 3 in seat 0's hand. Each other hand takes 3 of the 15.
    share = 3 / 15
    assert len(unseen) == 15
    assert set(held) == {(seat, card) for seat in (1, 2) for card in unseen}
    spread = math.sqrt(trials * share * (1 - share))
    assert all(abs(count - trials * share) < 4.5 * spread for count in held.values())


def test_each_unseen_card_is_equally_likely_in_each_hand():
    check_deals_evenly(lambda state, seed: state.determinize(0, seed))


def test_the_check_catches_a_determinize_that_returns_the_true_state():
    with pytest.raises(AssertionError):
        check_deals_evenly(lambda state, seed: state.copy(seed=seed))


def test_a_draw_is_seen_by_its_seat_alone():
    state = constellations.Game(2).new_state(manual_chance=True)
    for card in ("bbgg", "bbgr", "bbgy", "rryy"):
        state.play(f"draw {card}")
    assert state.history(0) == ["draw bbgg", "draw bbgr", "draw bbgy", "draw ?"]
    assert state.history(1) == ["draw ?", "draw ?", "draw ?", "draw rryy"]
    assert state.history(PUBLIC) == ["draw ?"] * 4
    assert state.events(0)[2:] == [CardDrawn(0, "bbgy"), CardDrawn(1, None)]
    assert [hand.cards for hand in state.view(1).hands] == [None, ("rryy",)]
    assert "rryy" not in str(state) + state.to_text(0)


def test_no_inference_is_drawn_from_a_play_that_did_not_match():
    cards = (Card("blue", ("blue",) * 4, count=4), Card("red", ("red",) * 4, count=8))
    state = constellations.Game(cards=CardSet("two", "blue", cards)).new_state(manual_chance=True)
    for step in ["draw red"] * 6 + ["place red 1,0 0"]:
        state.play(step)
    # Seat 0 has shown that it holds no blue card.
    hands = {state.determinize(1, seed).view(ALL).hands[0].cards for seed in range(100)}
    assert hands == {("blue", "blue"), ("blue", "red"), ("red", "red")}
