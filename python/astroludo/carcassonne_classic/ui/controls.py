"""Playing by mouse: a cell, the tile's rotation, and then a feature."""

from collections.abc import Iterator, Sequence

from astroludo.carcassonne_classic.components import FeatureKind
from astroludo.carcassonne_classic.game import Game, State
from astroludo.carcassonne_classic.moves import Deploy, Move, Pass, Place
from astroludo.carcassonne_classic.ui import artwork
from astroludo.carcassonne_classic.ui.seats import COLORS
from astroludo.carcassonne_classic.view import Spot, View
from astroludo.ui import controls, grid
from astroludo.ui.controls import Click, Outlook, Row
from astroludo.ui.tiles import controls as tiles


class Controls(controls.Controls[View, Move]):
    """A farmer goes on a ring in the grass."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._tiles = {tile.name: tile for tile in game.tiles.tiles}

    def clicks(self, move: Move, view: View) -> Sequence[Click]:
        match move:
            case Place(cell, rotation) if view.drawn:
                return grid.placement(cell, rotation, self._face(view.drawn, rotation))
            case Deploy(kind, edge, large):
                last, seat = view.tiles[-1], view.active
                offset = artwork.stand(self._tiles[last.tile], last.rotation, edge)
                figure = artwork.meeple(seat, large, farmer=kind is FeatureKind.FARM)
                label = f"{kind.title()} {edge or ''}".strip()
                point = grid.center(last.cell, offset)
                return tiles.deployment(label, point, COLORS[seat].paint, large, figure)
        return [tiles.NO_MEEPLE]

    def prompt(self, view: View) -> str:
        return tiles.prompt(view.phase)

    def goes_without_saying(self, move: Move) -> bool:
        return isinstance(move, Pass)

    def icon(self, seat: int) -> str:
        return tiles.meeple_icon(COLORS[seat].paint, seat=seat)

    def holdings(self, view: View, seat: int) -> Iterator[Row]:
        supply = view.supplies[seat]
        yield tiles.in_hand(COLORS[seat].paint, supply.small, supply.large)

    def stock(self, view: View) -> Iterator[Row]:
        yield tiles.pile(((it.tile, it.count) for it in view.remaining), self._face)

    def business(self, view: View, seat: int | None) -> Iterator[Row]:
        return tiles.drawn(view.drawn, self._face)

    def outlook(self, state: State, move: Move) -> Outlook:
        if not isinstance(move, Deploy):
            return Outlook()
        view = state.view(state.player or 0)
        spot = Spot(view.tiles[-1].cell, move.edge)
        return Outlook(tiles.extent(next(it for it in view.features if spot in it.spots).cells))

    def _face(self, name: str, rotation: int) -> str:
        return artwork.face(self._tiles[name], rotation)
