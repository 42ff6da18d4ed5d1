"""Writes this release's golden files: `cd tests; python -m golden.generate [GAME ...]`.

Each release has a folder of its own. A file that exists is never rewritten, since its whole point
is that later code reads what earlier code wrote.
"""

import json
import pickle
import sys
from pathlib import Path

import astroludo
from astroludo import ALL, PUBLIC, Record, _native, carcassonne, constellations
from astroludo.carcassonne import Part, Planet, Tile, TileSet
from astroludo.constellations import Card, CardSet
from golden.digests import digests

FOLDER = Path(__file__).parent / astroludo.__version__
PROTOCOL = 4

TILES = TileSet(
    "golden",
    "gate",
    (
        Tile("gate", 6, routes=(Part("S"),), fields=(Part("N", ("rebel",)),)),
        Tile("bend", 8, routes=(Part("SW", ("empire", "hunter")),)),
        Tile("moon", 5, routes=(Part("S"),), planet=Planet(("empire",))),
        Tile("belt", 2, fields=(Part("NESW"),)),
    ),
)
CARDS = CardSet(
    "golden",
    "all",
    (
        Card("all", ("blue", "green", "red", "yellow"), 6),
        Card("sea", ("blue", "blue", "blue", "blue"), 4),
        Card("split", ("red", "red", "yellow", "green"), 8),
    ),
)
CASES = {
    "carcassonne": carcassonne.Game(3),
    "carcassonne-custom": carcassonne.Game(4, teams=True, unplaceable="reshuffle", tiles=TILES),
    "carcassonne_classic": astroludo.make("carcassonne_classic", players=3),
    "carcassonne_classic-inns": astroludo.make(
        "carcassonne_classic", players=6, inns_and_cathedrals=True
    ),
    "constellations": constellations.Game(3),
    "constellations-custom": constellations.Game(cards=CARDS),
    "starfarers": astroludo.make("starfarers", victory_points=10),
    "starfarers-wild": astroludo.make("starfarers", players=3, setup="wild", max_turns=40),
}


def played(game, seed, decisions=None):
    """A state that rolled its own dice, through a biased game or its first decisions."""
    state, made = game.new_state(seed), 0
    while not state.is_over and made != decisions:
        state.apply(_native.biased_steps(state, made, 1)[0][0])
        made += 1
    return state


def files(game):
    """Each file's name and content."""
    seed = 2**64 - 2025
    end = played(game, seed)
    middle = played(game, seed, min(150, len(end.record().steps) // 4))
    twin = middle.determinize(1, 7)
    twin.apply(twin.legal_actions()[0])
    record, moves, events = end.record(), middle.legal_moves(), end.events(ALL)
    rest = Record(game, record.steps[len(middle.record().steps) :][:40], middle.to_dict())
    values = [*{type(it): it for it in [*map(game.parse_move, record.steps), *events]}.values()]
    values.append(middle.view(1))
    expected = {
        "seed": seed,
        "scores": end.scores,
        "winners": end.winners,
        "middle_steps": len(middle.record().steps),
        "middle_moves": sorted(map(str, moves)),
        "determinized_position": middle.determinize(1, 7).to_dict(),
        "determinized_move": twin.record().steps[0],
        "determinized_history": twin.history(ALL),
        "public_history": middle.history(PUBLIC),
        "playout_scores": game.new_state(seed).playouts(3, seed=5).scores.tolist(),
        "values": [value.to_dict() for value in values],
    }
    yield "expected.json", json.dumps(expected)
    yield "digests.json", json.dumps(digests(record))
    yield "record.json", record.to_json()
    yield "record-from-position.json", rest.to_json()
    yield "position.json", json.dumps(middle.to_dict())
    pickles = {"state": middle, "determinized": twin, "record": rest, "values": values}
    for name, thing in pickles.items():
        yield f"{name}.pickle", pickle.dumps(thing, PROTOCOL)
    for pieces in (getattr(game, "tiles", None), getattr(game, "cards", None)):
        if pieces is not None:
            yield "set.toml", pieces.to_toml()
            yield "set.pickle", pickle.dumps(pieces, PROTOCOL)


if __name__ == "__main__":
    for case, game in CASES.items():
        if (FOLDER / case).exists() or game.name not in (sys.argv[1:] or astroludo.GAMES):
            continue
        contents = dict(files(game))
        (FOLDER / case).mkdir(parents=True)
        for name, content in contents.items():
            data = content if isinstance(content, bytes) else f"{content.rstrip()}\n".encode()
            (FOLDER / case / name).write_bytes(data)
        print(f"wrote {FOLDER / case}")
