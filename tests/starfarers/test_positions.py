"""Edited positions that break a rule are refused."""

import pytest

from astroludo import SetupError
from starfarers.table import (
    RESOURCES,
    colony_ship,
    due,
    load,
    make_game,
    meeting,
    play,
    position,
    seat,
    trade_ship,
)  # fmt: skip

GREEN = [f"extra-{resource}" for resource in RESOURCES]
OUTER = [(5, 18), (5, 20), (2, 19), (28, 9), (25, 8), (25, 10)]
EXPLORER = {"setup": "explorer"}

# Each case has a legal twin that differs as little as possible, so that it fails for its own fault.
CASES = {
    "21 cards of a resource": ({"p0": seat("12 ore")}, {"p0": seat("13 ore")}),
    "nine of a resource in the reserve": ({"reserve": "8 ore"}, {"reserve": "9 ore"}),
    "a negative hand": ({"p0": seat("0 ore")}, {"p0": seat("-1 ore")}),
    "negative fame": ({"p0": seat(fame=0)}, {"p0": seat(fame=-1)}),
    "seven boosters": ({"p0": seat(boosters=6)}, {"p0": seat(boosters=7)}),
    "seven cannons": ({"p0": seat(cannons=6)}, {"p0": seat(cannons=7)}),
    "six pods": ({"p0": seat(pods=5)}, {"p0": seat(pods=6)}),
    "ten colonies": ({"p0": seat(outer=OUTER[:5])}, {"p0": seat(outer=OUTER)}),
    "four shipyards": ({"p0": seat(spaceports=OUTER[:3])}, {"p0": seat(spaceports=OUTER[:4])}),
    "four transports": tuple(
        {"p0": seat(ships=[trade_ship(5, y) for y in (22, 24, 26, 28)[:count]])} for count in (3, 4)
    ),
    "eight stations": tuple(
        {"p0": seat(friends=[*GREEN, "speed", "levy"], ships=[ship(5, 26)])}
        for ship in (colony_ship, trade_ship)
    ),
    "two ships on one intersection": tuple(
        {"p1": seat(ships=[trade_ship(7, 24)]), "p2": seat(ships=[trade_ship(x, 24)])}
        for x in (5, 7)
    ),
    "two colonies on one site": tuple(
        {"p0": seat(outer=[(5, 18)]), "p1": seat(outer=[at])} for at in ((5, 20), (5, 18))
    ),
    "a ship on a colony": tuple(
        {"p0": seat(outer=[(5, 18)], ships=[colony_ship(5, y)])} for y in (20, 18)
    ),
    "a colony off the sites": ({"p0": seat(outer=[(5, 20)])}, {"p0": seat(outer=[(5, 22)])}),
    "a colony beside a base": ({"p0": seat(outer=[(14, 19)])}, {"p0": seat(outer=[(14, 21)])}),
    "a colony beside ice": ({"p0": seat(outer=[(25, 20)])}, {"p0": seat(outer=[(25, 18)])}),
    "a colony among face-down discs": tuple(
        {"p0": seat(outer=[(5, 20)]), "discs": {slot: None}} for slot in (1, 0)
    ),
    "three colonies in a system with three players": tuple(
        {"players": players, "p0": seat(outer=OUTER[:3])} for players in (4, 3)
    ),
    "a ship off the board": tuple({"p0": seat(ships=[trade_ship(x, 24)])} for x in (5, 6)),
    "a ship in a system's center": tuple({"p0": seat(ships=[colony_ship(x, 19)])} for x in (2, 4)),
    "a trade ship on a colony site": tuple(
        {"p0": seat(ships=[ship(5, 20)])} for ship in (colony_ship, trade_ship)
    ),
    "a colony ship on a docking point": tuple(
        {"p0": seat(ships=[colony_ship(x, 11)])} for x in (2, 4)
    ),
    "a ship beside face-down discs": tuple(
        {"p1": seat(ships=[trade_ship(4, 21)]), "discs": {slot: None}} for slot in (1, 0)
    ),
    "a base that should have fallen": tuple(
        {"p1": seat(ships=[trade_ship(13, 22)], cannons=cannons)} for cannons in (3, 4)
    ),
    "a friendship card twice": tuple(
        {"p0": seat(friends=[card]), "p1": seat(friends=[card])} for card in ("fame", "levy")
    ),
    "a station at a face-down outpost": tuple(
        {**EXPLORER, "tiles": {slot: None}, "p0": seat(friends=["levy"])} for slot in (12, 14)
    ),
    "a marker without a station": tuple(
        {"p0": seat(friends=["levy"], markers=[people])} for people in ("diplomats", "merchants")
    ),
    "a marker with fewer stations": tuple(
        {"p0": seat(friends=GREEN[:1], markers=["green-folk"]), "p1": seat(friends=GREEN[1:end])}
        for end in (2, 3)
    ),
    "a marker twice": tuple(
        {
            "p0": seat(friends=GREEN[:1], markers=["green-folk"]),
            "p1": seat(friends=GREEN[1:2], markers=markers),
        }
        for markers in ([], ["green-folk"])
    ),
    "a sector twice": tuple({**EXPLORER, "tiles": {4: tile}} for tile in (None, "merchants")),
    "both one-star empty sectors": tuple(
        {"setup": setup, "tiles": {5: "empty"}} for setup in ("wild", "explorer")
    ),
    "a sector on a slot with other stars": tuple(
        {"setup": setup, "tiles": {5: "diplomats", 14: "merchants"}}
        for setup in ("wild", "explorer")
    ),
    "a changed beginners' map": tuple(
        {"setup": setup, "tiles": {5: "green-folk", 6: "merchants"}}
        for setup in ("strategic", "beginners")
    ),
    "a face-down sector in strategic": tuple(
        {"setup": setup, "tiles": {4: None}} for setup in ("explorer", "strategic")
    ),
    "a disc twice": tuple({"discs": {0: [n, 10, 2], 1: None}} for n in (4, 12)),
    "a disc from another pool": ({"discs": {0: [3, 10, 2]}}, {"discs": {0: [2, 10, 3]}}),
    "some of a system's discs": tuple(
        {"discs": {0: discs}} for discs in ([None, None, None], [3, None, None])
    ),
    "a cleared planet without a reserve disc": tuple(
        {"discs": {1: [5, 4, n]}, "cleared": {1: {"seat": 0, "disc": "pirate 4"}}} for n in (9, 6)
    ),
    "home discs from another system": tuple(
        {**EXPLORER, "home_discs": [first, [10, "3/12", 8], [5, 6, 3], ["2/11", 9, 6]]}
        for first in ([8, 11, 4], [5, 11, 4])
    ),
    "a seat that does not exist": tuple({"players": n, "active": 3} for n in (4, 3)),
    "a third offer": ({"offers_made": 2}, {"offers_made": 3}),
    "a 33rd encounter card": ({"used_encounters": [30]}, {"used_encounters": [33]}),
    "an encounter outside flight": ({"encounter": None}, {"encounter": {"card": 3}}),
    "an unknown key": ({"p0": seat(pods=1)}, {"p0": seat(pod=1)}),
}
FLIGHT_CASES = {
    "a base speed that no shake gives": ({"speed": 5}, {"speed": 6}),
    "an encounter card that is used": tuple(
        {"speed": 3, "encounter": {"card": 3}, "used_encounters": [used]} for used in (2, 3)
    ),
    "an exhausted encounter deck": tuple(
        {"used_encounters": list(range(1, last + 1))} for last in (30, 32)
    ),
}


@pytest.mark.parametrize("case", [*CASES, *FLIGHT_CASES])
def test_an_impossible_position_is_refused(case):
    phase = "trade" if case in CASES else "flight"
    possible, impossible = (CASES | FLIGHT_CASES)[case]
    assert load(phase, **possible).legal_moves()
    with pytest.raises(SetupError):
        load(phase, **impossible)


@pytest.mark.parametrize("key", ["players", "sectors", "home_discs"])
def test_a_list_that_is_too_short_is_refused(key):
    game = make_game()
    data = position(game, "roll")
    data[key].pop()
    with pytest.raises(SetupError):
        game.state_from_dict(data)


def test_a_position_in_the_middle_of_an_encounter_loads_as_it_was():
    state = meeting(7, p0=seat("2 ore"))
    for move in ("gift 2", "pay ore", "pay ore", "yes", "shake 1", "shake 5", "ground 5,26"):
        loaded = state.game.state_from_dict(state.to_dict(), manual_chance=True)
        assert loaded == state
        assert play(loaded, move) == play(state, move)
    assert due(state) == ("fly", 0)
