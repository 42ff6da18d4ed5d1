"""Scripted games whose tile set is made to measure.

A tile's name says what is on it: `route-ew-rebel-field-n` has a route from east to west with a
Rebel symbol, and a field to the north. `space` is empty. A script's lines are:

    "route-ew 1,0"           draw that tile, lay it unturned, and pass
    "route-ew 1,0: small E"  the same, but deploy
    "route-ew 1,0: ?"        the same, but stop at the choice of a meeple
    "roll 4 3"               one highest die for each army
    "wait"                   spend a turn on an empty tile, out of the way to the west
"""

from collections import Counter

from astroludo import ALL
from astroludo.carcassonne import Faction, Game, Part, Planet, Tile, TileSet


def tile(name, count=1):
    parts = []
    for word in name.split("-"):
        if word in ("route", "field", "planet", "space"):
            parts.append({"kind": word, "sides": "", "symbols": ()})
        elif word in ("rebel", "empire", "hunter"):
            parts[-1]["symbols"] += (Faction(word),)
        else:
            parts[-1]["sides"] = word.upper()

    def of_kind(kind):
        return tuple(Part(p["sides"], p["symbols"]) for p in parts if p["kind"] == kind)

    planet = next((Planet(p["symbols"]) for p in parts if p["kind"] == "planet"), None)
    return Tile(name, count, routes=of_kind("route"), fields=of_kind("field"), planet=planet)


def play(*script, start="space", left=("space",), **options):
    """The state after `script`, with only the tiles in `left` still to be drawn."""
    firsts = (line.split()[0] for line in script)
    used = ["space" if word == "wait" else word for word in firsts if word != "roll"]
    counts = Counter([start, *used, *left])
    tiles = TileSet("scripted", start, tuple(tile(name, n) for name, n in counts.items()))
    state = Game(tiles=tiles, **options).new_state(0, manual_chance=True)
    run(state, *script)
    return state


def build(*script, players=2, **options):
    """As `play`, after whole rounds that lay empty tiles from 0,0 to at least 8,0.

    Features can then begin apart from each other, along that row.
    """
    length = {2: 8, 3: 9, 4: 8, 5: 10}[players]
    row = [f"space {x},0" for x in range(1, length + 1)]
    return play(*row, *script, players=players, **options)


def run(state, *script):
    """Plays on, and returns the events."""
    events = []
    for line in script:
        for step in steps_of(state, line):
            events += state.play(step)
            state.check()
    return events


def steps_of(state, line):
    if line.startswith("roll"):
        return [f"roll {value}" for value in line.split()[1:]]
    if line == "wait":
        x = min(laid.cell[0] for laid in state.view(ALL).tiles if laid.cell[1] == 0)
        line = f"space {x - 1},0"
    placement, _, meeple = line.partition(": ")
    name, cell = placement.split()
    deploy = {"": ["pass"], "?": []}.get(meeple, [f"deploy {meeple}"])
    return [f"draw {name}", f"place {cell} 0", *deploy]


def deployments(*targets):
    """The legal moves of a player who has both sizes of meeple."""
    return {"pass"} | {f"deploy {size} {at}" for size in ("small", "large") for at in targets}


def dice(state):
    return {army.seats: army.dice for army in state.view(ALL).battle.armies}


def supplies(state):
    return [(supply.small, supply.large) for supply in state.view(ALL).supplies]


def feature(state, cell, side=None):
    """The feature with a part on `cell` whose first side is `side`, or the planet there."""
    (found,) = (
        feature
        for feature in state.view(ALL).features
        if any((spot.cell, spot.side) == (cell, side) for spot in feature.spots)
    )
    return found
