"""Scripted games whose tile set is made to measure.

A tile's name says what is on it: `road-ew-inn-city-n-pennant` has a road from east to west with an
inn, and a city to the north with a pennant. `grass` is empty. Its farms follow from the rest. Any
other name is a printed tile's. A script's lines are:

    "road-ew 1,0"          draw that tile, lay it unturned, and pass
    "road-ew 1,0: road E"  the same, but deploy
    "road-ew 1,0: ?"       the same, but stop at the choice of a meeple
    "wait"                 spend a turn on an empty tile, out of the way to the west
"""

import re
from collections import Counter, defaultdict

from astroludo import ALL
from astroludo.carcassonne_classic import Game, PointsScored
from reference.carcassonne_classic import BASE, EXPANSION, HALVES

PRINTED = {it["name"]: it for it in BASE["tiles"] + EXPANSION["tiles"]}


def tile(name, count=1):
    """In the format of a set's file."""
    if name in PRINTED:
        return PRINTED[name] | {"count": count}
    roads = [
        {"sides": sides.upper(), "inn": bool(inn)}
        for sides, inn in re.findall(r"road-(\w+)(-inn)?", name)
    ]
    cities = [
        {"sides": sides.upper(), "pennants": marks.count("pennant"), "cathedral": "cath" in marks}
        for sides, marks in re.findall(r"city-(\w+)((?:-pennant|-cathedral)*)", name)
    ]
    parts = {"roads": roads, "cities": cities, "farms": farms_between(roads, cities)}
    return {"name": name, "count": count, "cloister": "cloister" in name, **parts}


def farms_between(roads, cities):
    """Roads that end on the tile meet in a junction. One that ends alone parts nothing."""
    walls = [it["sides"] for it in cities] + [it["sides"] for it in roads if len(it["sides"]) > 1]
    walls.append("".join(it["sides"] for it in roads if len(it["sides"]) == 1))
    city_at = {side: index for index, it in enumerate(cities) for side in it["sides"]}
    regions = defaultdict(list)
    for at, half in enumerate(HALVES):
        if half[0] not in city_at:
            passed = "NESW"[: (at + 1) // 2]
            arcs = tuple(sum(side in passed for side in wall) % len(wall) for wall in walls if wall)
            regions[arcs].append(half)
    # The other letter in a half-edge's name is the side that it meets at its corner.
    beside = {half: city_at.get(half.strip(half[0])) for half in HALVES}
    farms = [
        {"edges": halves, "cities": sorted({beside[it] for it in halves} - {None})}
        for halves in regions.values()
    ]
    is_walled_in = not farms and len(cities) > 1
    return [{"edges": [], "cities": list(range(len(cities)))}] if is_walled_in else farms


def play(*script, start="grass", left=("grass",), **options):
    """The state after `script`. The pile then has the tiles in `left`, and any expansion's."""
    drawn = [line.split()[0].replace("wait", "grass") for line in script]
    tiles = [tile(*entry) for entry in Counter([start, *drawn, *left]).items()]
    game = Game(tiles={"format": 1, "name": "scripted", "start": start, "tiles": tiles}, **options)
    run(state := game.new_state(0, manual_chance=True), *script)
    return state


def build(*script, players=2, **options):
    """As `play`, after whole rounds that lay empty tiles from 0,0 to at least 8,0."""
    row = [f"grass {x + 1},0" for x in range(8 + -8 % players)]
    return play(*row, *script, players=players, **options)


def run(state, *script):
    """Plays on, and returns the events."""
    before = len(state.events(ALL))
    for line in script:
        west = min(x for x, y in (it.cell for it in state.view(ALL).tiles) if y == 0) - 1
        name, cell, meeple = re.fullmatch(
            r"(\S+) ([-,\d]+)(?:: (.+))?", line.replace("wait", f"grass {west},0")
        ).groups()
        state.play(f"draw {name}")
        state.play(f"place {cell} 0")
        if meeple != "?":
            state.play(f"deploy {meeple}" if meeple else "pass")
        state.check()
    return state.events(ALL)[before:]


def payments(state):
    """Who has been paid how much for what kind of feature, sorted."""
    events = state.events(ALL)
    return sorted((it.seats, it.points, it.kind) for it in events if isinstance(it, PointsScored))


def in_hand(state):
    """The small meeples, by seat."""
    return [supply.small for supply in state.view(ALL).supplies]


def feature(state, cell, edge=None):
    """The feature with a part on `cell` whose first edge is `edge`, or the cloister there."""
    features = state.view(ALL).features
    return {(spot.cell, spot.edge): it for it in features for spot in it.spots}[cell, edge]
