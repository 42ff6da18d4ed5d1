"""Scripted games whose card set is made to measure.

A card's name is the initials of its planets: NW, NE, SE, SW. A script's lines are:

    "bbgr 1,0"      play that card unturned, pass, and draw
    "bbgr 1,0: NE"  the same, but land
    "bbgr 1,0: ?"   play it, and stop at the choice of a landing
    "wait"          spend a turn on a yellow card, out of the way to the west
"""

from collections import Counter

from astroludo import ALL
from astroludo.constellations import Card, CardSet, Color, Game

COLORS = {color[0]: color for color in Color}


def new_state(start, names, players=2):
    """A game before the deal, with `names` as its deck."""
    counts = Counter([start, *names])
    cards = tuple(Card(name, tuple(COLORS[c] for c in name), n) for name, n in counts.items())
    game = Game(players, cards=CardSet("scripted", start, cards))
    return game.new_state(0, manual_chance=True)


def dealt(start, *hand):
    """Seat 0 is to play, and holds `hand`."""
    names = [*hand, "yyyy", "yyyy", "yyyy"]
    state = new_state(start, names)
    for name in names:
        state.play(f"draw {name}")
    return state


def play(*script, start="yyyy", players=2, then=(), last=False):
    """The state after `script`.

    The players get the script's cards in turn, and after them those of `then`. Yellow cards
    fill up the deck, unless these are the `last` ones.
    """
    names = ["yyyy" if line == "wait" else line.split()[0] for line in script]
    names += [*then, *([] if last else ["yyyy"] * 4 * players)]
    state = new_state(start, names, players)
    for seat in range(players):
        for name in names[seat::players][:3]:
            state.play(f"draw {name}")
    draws = iter(names[3 * players :])
    for line in script:
        if line == "wait":
            x = min(card.cell[0] for card in state.view(ALL).cards if card.cell[1] == 0)
            line = f"yyyy {x - 1},0"
        placement, _, landing = line.partition(": ")
        state.play(f"place {placement} 0")
        if landing != "?":
            state.play(f"land {landing}" if landing else "pass")
        if state.is_chance:
            state.play(f"draw {next(draws)}")
        state.check()
    return state


def build(*script, players=2, **options):
    """As `play`, after whole rounds that lay yellow cards from 0,0 to at least 6,0.

    A card whose south half is yellow then matches anywhere along y = -1.
    """
    length = {2: 6, 3: 6, 4: 8}[players]
    row = [f"yyyy {x},0" for x in range(1, length + 1)]
    return play(*row, *script, players=players, **options)


def ships(state):
    return {(s.seat, s.color): (s.cell, s.corner) for s in state.view(ALL).ships}


def constellation(state, cell, corner):
    (found,) = (
        constellation
        for constellation in state.view(ALL).constellations
        if any((spot.cell, spot.corner) == (cell, corner) for spot in constellation.planets)
    )
    return found
