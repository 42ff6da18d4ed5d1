"""Games and positions for the front end's tests."""

import random
import xml.etree.ElementTree as ElementTree

from astroludo import carcassonne, constellations, starfarers

HOSTILE = "</script><b>&\"'$x;]]>\uffff"

GAMES = {
    "carcassonne": carcassonne.Game(3),
    "constellations": constellations.Game(3),
    "starfarers": starfarers.Game(3, setup="explorer", max_turns=40),
}


def hostile_games(name=HOSTILE):
    tiles = [
        carcassonne.Tile("plain", 4, routes=(carcassonne.Part("EW"),)),
        carcassonne.Tile(name, 5, routes=(carcassonne.Part("NS"),)),
    ]
    cards = [
        constellations.Card("plain", ("blue", "blue", "red", "green")),
        constellations.Card(name, ("red", "blue", "red", "yellow"), 9),
    ]
    return [
        carcassonne.Game(tiles=carcassonne.TileSet(name, "plain", tiles)),
        constellations.Game(cards=constellations.CardSet(name, "plain", cards)),
    ]


def walk(game, seed=1, manual_chance=False):
    """Yields one state, before each random move and at the end."""
    state, rng = game.new_state(seed, manual_chance=manual_chance), random.Random(seed)
    yield state
    while not state.is_over:
        if state.is_chance:
            state.apply(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply(rng.choice(state.legal_actions()))
        yield state


def finished(game, seed=1):
    *_, state = walk(game, seed)
    return state


def first(game, where, seed=1, manual_chance=False):
    return next(state for state in walk(game, seed, manual_chance) if where(state))


def elements(svg):
    return list(ElementTree.fromstring(svg).iter())


def texts(svg):
    return [element.text for element in elements(svg) if element.tag.endswith("}text")]
