"""The table as a picture."""

from collections.abc import Iterable, Iterator, Sequence

from astroludo.carcassonne_classic.components import City, Edge, FeatureKind, Road, Tile
from astroludo.carcassonne_classic.events import (
    Cause,
    Event,
    MeepleDeployed,
    PointsScored,
    TilePlaced,
)
from astroludo.carcassonne_classic.game import Game
from astroludo.carcassonne_classic.moves import Deploy, Move, Place
from astroludo.carcassonne_classic.ui import artwork
from astroludo.carcassonne_classic.ui.guide import Guide
from astroludo.carcassonne_classic.ui.holdings import holdings
from astroludo.carcassonne_classic.ui.narration import Narrator
from astroludo.carcassonne_classic.ui.seats import COLORS
from astroludo.carcassonne_classic.view import Phase, PlacedTile, View
from astroludo.ui import grid, picture, svg
from astroludo.ui.picture import HEADER, Legend, Picture, Scene
from astroludo.ui.svg import SPACE, Point
from astroludo.ui.tiles import picture as tiles

_SEAT_HEIGHT = 74
_SEAT_STEP = _SEAT_HEIGHT + 8


class Painter(picture.Painter[View, Event, Move]):
    """The table with its farms in their owners' colors, and the players to its left."""

    def __init__(self, game: Game) -> None:
        self._tiles = {tile.name: tile for tile in game.tiles.tiles}
        self._narrator, self._guide = Narrator(game), Guide(game)
        self._legend = _legend(game)
        self.colors = [color.paint for color in COLORS[: game.num_players]]

    def draw(self, view: View, events: Sequence[Event], moves: Sequence[Move]) -> Picture:
        turn = picture.latest(events, TilePlaced)
        places = [(it.cell, it.rotation) for it in moves if isinstance(it, Place)]
        edges = dict.fromkeys(it.edge for it in moves if isinstance(it, Deploy))
        spots = [_open_spot(self._stand(view.tiles[-1], edge)) for edge in edges]
        left = sum(it.count for it in view.remaining)
        gone = sum(it.count for it in view.discarded)
        pile_top = HEADER + len(self.colors) * _SEAT_STEP
        layout = grid.GridLayout(view.cells)
        return picture.framed(
            layout.width,
            layout.height,
            self._guide.status(view),
            self._caption(turn),
            self._legend + tiles.moves_legend(bool(places), bool(spots)),
            layout.grid(),
            *map(layout.layer, self._table(view, bool(turn))),
            layout.layer([*tiles.placements(places), *spots]),
            tuple(self._seats(view)),
            tiles.pile(pile_top, left, gone, view.drawn, self._face),
        )

    def scene(self, view: View, events: Sequence[Event]) -> Scene:
        layers = self._table(view, len(view.tiles) > 1)
        return grid.GridLayout(view.cells).scene(layers, self._legend)

    def _table(self, view: View, show_last: bool) -> Iterator[Iterable[str]]:
        yield self._faces(view)
        yield [grid.last_cell(view.tiles[-1].cell)] * show_last
        yield self._meeples(view)

    def _caption(self, turn: Sequence[Event]) -> str:
        """The last move, and each seat's points from the final scoring."""
        final = [it for it in turn if isinstance(it, PointsScored) and it.cause is Cause.GAME_END]
        told = (it for it in turn if isinstance(it, TilePlaced | MeepleDeployed | PointsScored))
        sentences = self._narrator.story(it for it in told if it not in final)
        for title, of_farms in (("unfinished features", False), ("farms", True)):
            paid = (it for it in final if (it.kind is FeatureKind.FARM) == of_farms)
            payments = (([seat], it.points) for it in paid for seat in it.seats)
            sentences += tiles.summed_up(title, payments, self._narrator)
        return " ".join(sentences)

    def _face(self, name: str, rotation: int) -> str:
        return artwork.face(self._tiles[name], rotation)

    def _stand(self, placed: PlacedTile, edge: Edge | None) -> Point:
        offset = artwork.stand(self._tiles[placed.tile], placed.rotation, edge)
        return grid.center(placed.cell, offset)

    def _faces(self, view: View) -> Iterator[str]:
        held = holdings(view, self._tiles)
        for it in view.tiles:
            face = artwork.face(self._tiles[it.tile], it.rotation, held[it.cell])
            yield svg.at(grid.center(it.cell), face)

    def _meeples(self, view: View) -> Iterator[str]:
        placed = {it.cell: it for it in view.tiles}
        for it in view.meeples:
            figure = artwork.meeple(it.seat, it.large, farmer=it.kind is FeatureKind.FARM)
            below = placed[it.cell]
            yield svg.at(self._stand(below, it.edge), figure, scale=1.2)
            if inns := artwork.inns(self._tiles[below.tile], below.rotation):
                yield svg.at(grid.center(it.cell), inns)

    def _seats(self, view: View) -> Iterator[str]:
        for seat, name in enumerate(self._narrator.names):
            top, supply = HEADER + seat * _SEAT_STEP, view.supplies[seat]
            is_active = seat == view.active and view.phase is not Phase.OVER
            size, icon = (grid.PANEL, _SEAT_HEIGHT), artwork.meeple(seat)
            score, has_won = view.scores[seat], seat in view.winners
            yield picture.seat_card(top, size, icon, name, score, is_active, has_won)
            yield from tiles.in_hand(top + 57, self.colors[seat], supply.small, supply.large)


def _open_spot(point: Point) -> str:
    """On a dark disc, since the mark alone is faint on grass and roads."""
    return svg.circle(point, 13, SPACE, opacity=0.75) + grid.open_spot(point, 11)


def _legend(game: Game) -> Legend:
    """It explains only what this game has."""
    in_play = game.tiles.tiles
    junction = Tile("", roads=tuple(map(Road, "ESW")))
    entries = [
        (artwork.face(Tile("", roads=(Road("EW"),)), 0), 0.24, "road"),
        (artwork.face(junction, 0), 0.24, "roads end at a red house"),
        (artwork.face(Tile("", cities=(City("NE"),)), 0), 0.24, "city"),
        (artwork.pennant(), 0.9, "pennant"),
        (artwork.CLOISTER, 0.5, "cloister"),
    ]
    if any(road.inn for tile in in_play for road in tile.roads):
        entries.append((artwork.INN, 0.9, "inn on the road beside it"))
    if any(city.cathedral for tile in in_play for city in tile.cities):
        entries.append((artwork.CATHEDRAL, 0.48, "cathedral"))
    entries.append((artwork.meeple(1), 0.65, "meeple of seat 1"))
    if game.inns_and_cathedrals:
        entries.append((artwork.meeple(1, True), 0.6, "large meeple of seat 1"))
    if game.farmers:
        entries += [
            (artwork.meeple(1, farmer=True), 0.88, "farmer of seat 1, lying down"),
            (artwork.swatch(1), 0.48, "farm that seat 1 holds"),
            (artwork.swatch(0, 1), 0.48, "farm that seats 0 and 1 share"),
        ]
    entries += [(grid.last_cell((0, 0)), 0.22, "latest tile"), (grid.COORDINATES, 1, "column, row")]
    return picture.scaled(*entries)
