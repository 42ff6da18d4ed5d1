"""Layout 2 is small, keeps its bounds at the extremes, and loses nothing that matters to play."""

import functools
import itertools
import random
from collections import Counter, defaultdict
from dataclasses import astuple

import numpy as np
import pytest

import astroludo
from astroludo import SetupError, carcassonne, constellations
from conformance.games import CASES, build, fuzzed, varied
from conformance.neighbors import Editor, fields_of, position_of, siblings
from json_paths import paths, value_at, with_value

MOST_PIECES = 128


def tiles(kinds, routes=(), fields=(), planet=False):
    """The most tiles, all of one shape, with the most symbols on each part."""
    symbols = ("rebel", "empire", "hunter", "rebel") * 2
    shape = {
        "routes": tuple(carcassonne.Part(sides, symbols) for sides in routes),
        "fields": tuple(carcassonne.Part(sides, symbols) for sides in fields),
        "planet": carcassonne.Planet(symbols) if planet else None,
    }
    pile = [carcassonne.Tile(f"t{n}", MOST_PIECES // kinds, **shape) for n in range(kinds)]
    return carcassonne.TileSet("largest", "t0", pile)


def classic_tiles(kinds, cities, farms=()):
    """The most tiles, all with a cloister, and the most pennants and a cathedral in each city."""
    shape = {"cities": [{"sides": it, "pennants": 8, "cathedral": True} for it in cities]}
    shape |= {"count": MOST_PIECES // kinds, "cloister": True, "farms": farms}
    pile = [{"name": f"t{n}", **shape} for n in range(kinds)]
    return {"format": 1, "name": "largest", "start": "t0", "tiles": pile}


def cards(kinds, colors):
    faces = itertools.cycle(itertools.product(colors, repeat=4))
    deck = [constellations.Card(f"c{n}", next(faces), MOST_PIECES // kinds) for n in range(kinds)]
    return constellations.CardSet("largest", "c0", deck)


LARGEST = {
    "carcassonne-one-field": {"players": 5, "tiles": tiles(1, fields=["NESW"], planet=True)},
    "carcassonne-all-kinds": {"players": 2, "tiles": tiles(128, fields="NESW", planet=True)},
    "carcassonne-crossings": {"players": 4, "teams": True, "tiles": tiles(2, ["NS", "EW"])},
    "carcassonne_classic-one-city": {"players": 5, "tiles": classic_tiles(1, ["NESW"])},
    "carcassonne_classic-all-kinds": {
        "tiles": classic_tiles(128, "NESW", [{"edges": [], "cities": [0, 1, 2, 3]}])
    },
    "constellations-one-color": {"players": 2, "cards": cards(1, ["blue"])},
    "constellations-all-kinds": {"players": 4, "cards": cards(128, list(constellations.Color))},
    "starfarers-longest": {"victory_points": 100, "max_turns": 10_000, "offers_per_turn": 20},
}

ONLY_FOR_DISPLAY = {"starfarers": [("roll",)]}
"""The fields of a view that no rule reads and that tell nothing of a secret."""


def make(case):
    if case in CASES:
        return build(case)
    return astroludo.make(case.partition("-")[0], **LARGEST[case])


def assert_within_bounds(states, layout):
    low, high = layout.low, layout.high
    for state in states:
        for seat in range(state.game.num_players):
            observation = state.observation(seat, layout=2)
            outside = (observation < low) | (high < observation)
            assert not outside.any(), (columns_of(layout, outside), state.to_dict())


def columns_of(layout, mask):
    parts = layout.split(mask)
    return {(it.name, it.columns[at]) for it in layout.parts for at in parts[it.name].nonzero()[-1]}


@pytest.mark.parametrize("name", astroludo.GAMES)
def test_it_takes_at_most_2048_bytes_by_default(name):
    observation = astroludo.make(name).new_state(1).observation(0, layout=2)
    assert observation.dtype == np.int8
    assert observation.nbytes <= 2048


@pytest.mark.parametrize("case", [*CASES, *LARGEST])
def test_every_column_is_explained_and_has_bounds_that_fit_a_byte(case):
    layout = make(case).layout(2)
    assert "summary" in [part.name for part in layout.parts]
    for part in layout.parts:
        assert part.description
        for name, low, high, kind, meaning in zip(
            part.columns, part.low, part.high, part.kinds, part.meanings, strict=True
        ):
            assert name
            assert meaning
            assert -128 <= low < high <= 127, name
            assert kind != "flag" or (low, high) == (0, 1), name
    scaled = layout.normalize(np.stack([layout.low, layout.high]))
    assert scaled.dtype == np.float32
    assert np.abs(scaled).max(axis=0) == pytest.approx(1)


@pytest.mark.slow
@pytest.mark.parametrize("case", LARGEST)
def test_the_largest_games_stay_within_bounds(case):
    game = make(case)
    for seed in range(2):
        assert_within_bounds(fuzzed(game, seed, 4000), game.layout(2))


@pytest.mark.parametrize("case", ["carcassonne-one-field", "constellations-one-color"])
@pytest.mark.parametrize(("dx", "dy"), [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_the_longest_row_stays_within_bounds_and_names_its_cells(case, dx, dy):
    game = make(case)
    state, layout = game.new_state(1), game.layout(2)
    piece = "c0 " if game.name == "constellations" else ""
    for n in range(1, MOST_PIECES):
        state.play(f"place {piece}{n * dx},{n * dy} 0")
        assert_within_bounds([state], layout)
        state.apply(state.legal_actions()[-1])
        if n >= MOST_PIECES - 2 and not state.is_over:
            rows = layout.split(state.observation(0, layout=2))["cells"]
            cells = state.view(0).cells
            for move in state.legal_moves():
                assert tuple(rows[cells.index(move.cell), :2]) == move.cell
    assert state.is_over
    assert_within_bounds([state], layout)


def test_the_largest_numbers_that_a_position_may_hold_stay_within_bounds(game):
    def swollen(position):
        for path, *_ in fields_of(position).values():
            if type(value_at(position, path)) is int:
                for number in (127, 255, 2**16 - 1, 2**31 - 1):
                    try:
                        yield game.state_from_dict(with_value(position, path, number), seed=1)
                    except SetupError:
                        break

    for state in varied(game)[:: len(varied(game)) // 6]:
        assert_within_bounds([state, *swollen(position_of(state))], game.layout(2))


@functools.cache
def families(case):
    """Lists of states that are nearly the same, each with the seat that observes them."""
    game, rng = make(case), random.Random(1)
    positions = [position_of(state) for state in varied(game)]
    positions = rng.sample(positions, min(30 if case in CASES else 12, len(positions)))
    editor, found = Editor(game, positions), []
    for position in positions:
        state = game.state_from_dict(position, manual_chance=True)
        # Where there are many fields, each position has some of them changed.
        edits = editor.edits(position, rng, share=25 / len(fields_of(position)))
        seat = rng.choice([state.player or 0, rng.randrange(game.num_players)])
        found.append(([state, *siblings(state, rng), *edits], seat))
    return found


def what_matters(state, seat):
    view = state.view(seat).to_dict()
    for path in ONLY_FOR_DISPLAY.get(state.game.name, ()):
        view = with_value(view, path, None)
    return view | {"actions": state.legal_actions() if state.player == seat else None}


def differences(ours, theirs):
    def leaves(data):
        values = ((path, value_at(data, path)) for path in paths(data))
        return {it for it in values if not isinstance(it[1], dict | list)}

    return sorted(leaves(ours) ^ leaves(theirs), key=str)


def confusions(case, blinded=()):
    """For states with one observation, what differs although it matters."""
    for states, seat in families(case):
        alike = defaultdict(list)
        for state in {it.key(): it for it in states}.values():
            observation = state.observation(seat, layout=2)
            observation[list(blinded)] = 0
            alike[observation.tobytes()].append(state)
        for first, *others in alike.values():
            for other in others:
                if first.view(seat) != other.view(seat) or first.player == seat:
                    ours, theirs = what_matters(first, seat), what_matters(other, seat)
                    if ours != theirs:
                        yield seat, differences(ours, theirs)


@pytest.mark.slow
@pytest.mark.parametrize("case", [*CASES, *LARGEST])
def test_it_tells_apart_states_that_are_nearly_the_same(case):
    assert sum(len(states) for states, _ in families(case)) > 300
    assert next(confusions(case), None) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("case", "part", "column"),
    [
        ("carcassonne", "players", "score_high"),
        ("carcassonne-all-kinds", "tiles", "kind"),
        ("carcassonne-5-reshuffle", "players", "roll"),
        ("constellations", "ships", "corner"),
    ],
)
def test_the_loss_of_a_single_column_would_be_noticed(case, part, column):
    layout = make(case).layout(2)
    (columns,) = (it.columns for it in layout.parts if it.name == part)
    places = layout.split(np.arange(layout.size))[part][..., columns.index(column)]
    assert next(confusions(case, places.ravel()), None) is not None


# The hints of the tile games tell most states apart, and so could hide a fault in the columns that
# hold the position. These tests read it back from those alone.


def cases_of(name):
    return [case for case in (*CASES, *LARGEST) if case.partition("-")[0] == name]


def read(state, seat):
    """Each part as a list of rows, each row by its columns' names."""
    layout = state.game.layout(2)
    parts = layout.split(state.observation(seat, layout=2))
    return {
        it.name: [
            dict(zip(it.columns, row, strict=True))
            for row in np.atleast_2d(parts[it.name]).tolist()
        ]
        for it in layout.parts
    }


def observed(case):
    """Yields a view, the parts of that seat's observation, and the seats in the order of rows."""
    game = make(case)
    for index, state in enumerate(varied(game)):
        seats = np.roll(range(game.num_players), -index).tolist()
        view, parts = state.view(seats[0]), read(state, seats[0])
        assert parts["summary"][0][f"phase_{view.phase}"] == 1
        for seat, row in zip(seats, parts["players"], strict=True):
            assert 128 * row["score_high"] + row["score_low"] == view.scores[seat]
            assert state.is_over or row["active"] == (seat == view.active)
        yield view, parts, seats


def table(rows, names):
    laid = (row for row in rows if row["rotation"])
    return [(names[it["kind"]], (it["x"], it["y"]), 90 * (it["rotation"] - 1)) for it in laid]


@pytest.mark.parametrize("case", cases_of("carcassonne"))
def test_a_carcassonne_position_can_be_read_back(case):
    names = [tile.name for tile in make(case).tiles.tiles]
    for view, parts, seats in observed(case):
        assert table(parts["tiles"], names) == list(map(astuple, view.tiles))
        assert +Counter(parts["remaining"][0]) == dict(map(astuple, view.remaining))
        assert view.drawn in (None, names[parts["drawn"][0]["kind"]])
        assert Counter(map(astuple, view.meeples)) == Counter(
            (seats[at // 5], size, (it["x"], it["y"]), [None, *"NESW"][it["side"]])
            for at, it in enumerate(parts["meeples"])
            for size in ["large" if at % 5 == 4 else "small"]
            if it["is_route"] or it["is_field"] or it["is_planet"]
        )
        armies = view.battle.armies if view.battle else ()
        rolls = {seat: army.roll or 0 for army in armies for seat in army.seats}
        assert [row["roll"] for row in parts["players"]] == [rolls.get(it, 0) for it in seats]


@pytest.mark.parametrize("case", cases_of("carcassonne_classic"))
def test_a_classic_position_can_be_read_back(case):
    game = make(case)
    names, each = [tile.name for tile in game.tiles.tiles], 7 + game.inns_and_cathedrals
    sites = [*"NESW", None, "NNW", "NNE", "ENE", "ESE", "SSE", "SSW", "WSW", "WNW", "inner"]
    for view, parts, seats in observed(case):
        assert table(parts["tiles"], names) == list(map(astuple, view.tiles))
        assert dict(map(astuple, view.remaining)) == +Counter(parts["remaining"][0])
        assert view.drawn in (None, names[parts["drawn"][0]["kind"]])
        assert Counter(map(astuple, view.meeples)) == Counter(
            (seats[at // each], kind, (it["x"], it["y"]), sites[it["site"]], at % each == 7)
            for at, it in enumerate(parts["meeples"])
            for kind in ("road", "city", "cloister", "farm")
            if it[f"is_{kind}"]
        )


@pytest.mark.parametrize("case", cases_of("constellations"))
def test_a_constellations_position_can_be_read_back(case):
    names = [card.name for card in make(case).cards.cards]
    colors, corners = ("blue", "green", "red", "yellow"), ("NW", "NE", "SE", "SW")
    for view, parts, seats in observed(case):
        assert table(parts["cards"], names) == [astuple(card)[:3] for card in view.cards]
        assert +Counter(parts["unseen"][0]) == dict(map(astuple, view.unseen))
        hand = [names[row["kind"]] for row in parts["hand"] if any(row.values())]
        assert tuple(hand) == view.hands[seats[0]].cards
        assert [row["cards"] for row in parts["players"]] == [view.hands[it].size for it in seats]
        assert set(map(astuple, view.ships)) == {
            (seats[at // 4], colors[at % 4], (it["x"], it["y"]), corners[it["corner"]])
            for at, it in enumerate(parts["ships"])
            if it["size"]
        }
