"""The observation's features and meeples, worked out again from the view and the tiles."""

import numpy as np
import pytest

from astroludo.carcassonne import Game
from conformance.games import walk

SIDES = "NESW"
STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
GAMES = {"two": Game(), "five": Game(5), "teams": Game(4, teams=True)}


def features_by_side(game, view):
    """Each route and field, by every cell and side that it touches."""
    by_spot = {(spot.cell, spot.side): it for it in view.features for spot in it.spots}
    tiles, found = {tile.name: tile for tile in game.tiles.tiles}, {}
    for placed in view.tiles:
        tile = tiles[placed.tile]
        for part in (*tile.routes, *tile.fields):
            turns = sorted((SIDES.index(side) + placed.rotation // 90) % 4 for side in part.sides)
            feature = by_spot[placed.cell, SIDES[turns[0]]]
            found |= {(placed.cell, SIDES[it]): feature for it in turns}
    return found | {spot: it for spot, it in by_spot.items() if it.kind == "planet"}


def described(feature, party):
    if feature is None:
        return [0] * 5
    balance = sum(
        (2 if it.size == "large" else 1) * (1 if it.seat in party else -1) for it in feature.meeples
    )
    kinds = [feature.kind == "route", feature.kind == "field"]
    return [*kinds, feature.worth / 16, feature.open_ends / 4, balance / 2]


@pytest.fixture(params=GAMES)
def observed(request):
    """At each rest of a game: seat 1's view, features, observation and party."""
    game, party = GAMES[request.param], (1, 3) if request.param == "teams" else (1,)
    rests = []
    for state in walk(game, 5):
        view, parts = state.view(1), game.observation_layout.split(state.observation(1))
        rests.append((view, features_by_side(game, view), parts, party))
    return rests


def test_open_cells_show_the_features_that_end_there_while_a_tile_is_placed(observed):
    for view, features, parts, party in observed:
        expected = np.zeros((len(parts["cells"]), 4, 3))
        filled = {tile.cell for tile in view.tiles}
        for number, (x, y) in enumerate(view.cells):
            if view.phase == "place" and (x, y) not in filled:
                for index, (dx, dy) in enumerate(STEPS.values()):
                    feature = features.get(((x + dx, y + dy), SIDES[index - 2]))
                    expected[number, index] = described(feature, party)[2:]
        assert np.array_equal(parts["cells"][:, 5:], expected.reshape(-1, 12))


def test_targets_show_the_features_in_reach_while_deploying(observed):
    for view, features, parts, party in observed:
        x, y = view.tiles[-1].cell
        spots = [((x, y), side) for side in SIDES]
        spots += [((x + dx, y + dy), None) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
        in_reach = [features.get(spot) if view.phase == "deploy" else None for spot in spots]
        assert parts["targets"].tolist() == [described(it, party) for it in in_reach]


def test_each_meeple_has_a_row_among_its_seats(observed):
    seen = 0
    for view, features, parts, _ in observed:
        players = len(view.scores)
        for seat in range(players):
            rows = parts["meeples"].reshape(players, 5, -1)[(seat - 1) % players]
            for size, shown in (("small", rows[:4]), ("large", rows[4:])):
                expected = []
                for meeple in (it for it in view.meeples if (it.seat, it.size) == (seat, size)):
                    feature, (x, y) = features[meeple.cell, meeple.side], meeple.cell
                    side = SIDES.index(meeple.side) if meeple.side else 4
                    where = [1, x / 16, y / 16, side / 4]
                    expected.append([*where, feature.worth / 16, feature.open_ends / 4])
                assert sorted(shown[: len(expected)].tolist()) == sorted(expected)
                assert not shown[len(expected) :].any()
                seen += len(expected)
    assert seen > 500
