"""The table as a picture."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from astroludo._frontend import picture, svg, table
from astroludo._frontend.narration import counted
from astroludo._frontend.picture import HEADER, MARGIN, Layer, Picture
from astroludo._frontend.svg import DIM, LAST, Point
from astroludo._frontend.table import PANEL, Table
from astroludo.carcassonne import artwork
from astroludo.carcassonne.components import Color, Faction, Part, Side, Size, Tile
from astroludo.carcassonne.events import Event, MeepleDeployed, PointsScored, TilePlaced
from astroludo.carcassonne.game import Game
from astroludo.carcassonne.guide import Guide
from astroludo.carcassonne.moves import Deploy, DeployOnPlanet, Move, Place
from astroludo.carcassonne.narration import Narrator, dice
from astroludo.carcassonne.view import Meeple, Phase, View
from astroludo.tabletop import Cell

_SEAT_HEIGHT = 68


class Painter(picture.Painter[View, Event, Move]):
    """The table, with the players and the drawn tile to its left."""

    def __init__(self, game: Game) -> None:
        self._colors, self._factions = game.colors, game.factions
        self._tiles = {tile.name: tile for tile in game.tiles.tiles}
        self._narrator, self._guide = Narrator(game), Guide(game)
        self._pile_top = HEADER + game.num_players * (_SEAT_HEIGHT + 8)
        self._legend = (picture.legend(self._pile_top + 136, PANEL, _legend_entries()),)
        self.colors = [artwork.COLORS[color] for color in game.colors]

    def draw(self, view: View, events: Sequence[Event], moves: Sequence[Move]) -> Picture:
        last = picture.latest(events, TilePlaced)
        told = (it for it in last if isinstance(it, TilePlaced | MeepleDeployed | PointsScored))
        layout = Table(view.cells)
        return picture.framed(
            layout.width,
            layout.height,
            self._guide.status(view),
            " ".join(self._narrator.story(told)),
            layout.grid(),
            layout.layer(
                svg.at(table.center(it.cell), artwork.face(self._tiles[it.tile], it.rotation))
                for it in view.tiles
            ),
            layout.layer(self._highlights(view, bool(last))),
            layout.layer(self._meeples(view)),
            layout.layer(self._moves(view, moves)),
            tuple(self._seats(view)),
            self._pile(view),
            self._legend,
        )

    def _stand(self, view: View, cell: Cell, side: Side | None) -> Point:
        placed = next(it for it in view.tiles if it.cell == cell)
        return table.center(cell, artwork.stand(self._tiles[placed.tile], placed.rotation, side))

    def _highlights(self, view: View, show_last: bool) -> Iterator[str]:
        if view.battle:
            for cell in {spot.cell: None for spot in view.features[view.battle.feature].spots}:
                yield svg.box(table.center(cell, (-50, -50)), 100, 100, "#ff4d6d", opacity=0.3)
        if show_last:
            yield table.last_cell(view.tiles[-1].cell)

    def _meeples(self, view: View) -> Iterator[str]:
        crowds: dict[Point, list[Meeple]] = defaultdict(list)
        for meeple in view.meeples:
            crowds[self._stand(view, meeple.cell, meeple.side)].append(meeple)
        for (x, y), crowd in crowds.items():
            columns = min(len(crowd), 3)
            rows = (len(crowd) + 2) // 3
            for index, meeple in enumerate(crowd):
                dx, dy = index % 3 - (columns - 1) / 2, index // 3 - (rows - 1) / 2
                figure = artwork.meeple(self._colors[meeple.seat], meeple.size, meeple.seat)
                yield svg.at((x + 30 * dx, y + 30 * dy), figure, scale=1.4 if columns == 1 else 1.1)

    def _moves(self, view: View, moves: Sequence[Move]) -> Iterator[str]:
        rotations: dict[Cell, list[str]] = defaultdict(list)
        spots: dict[Point, None] = {}
        for move in moves:
            match move:
                case Place(cell, rotation):
                    rotations[cell].append(str(rotation))
                case Deploy(_, side):
                    spots[self._stand(view, view.tiles[-1].cell, side)] = None
                case DeployOnPlanet(_, cell):
                    spots[self._stand(view, cell, None)] = None
        yield from table.open_cells(rotations)
        yield from (table.open_spot(spot, 17) for spot in spots)

    def _seats(self, view: View) -> Iterator[str]:
        armies = view.battle.armies if view.battle else ()
        for seat, (color, supply) in enumerate(zip(self._colors, view.supplies, strict=True)):
            top = HEADER + seat * (_SEAT_HEIGHT + 8)
            yield picture.seat_card(
                top,
                (PANEL, _SEAT_HEIGHT),
                artwork.meeple(color, Size.SMALL, seat),
                self._narrator.names[seat],
                view.scores[seat],
                seat == view.active and view.phase is not Phase.OVER,
                seat in view.winners,
            )
            yield svg.at((MARGIN + 128, top + 22), artwork.symbol(self._factions[seat]), scale=0.7)
            sizes = [Size.LARGE] * supply.large + [Size.SMALL] * supply.small
            for index, size in enumerate(sizes):
                place = (MARGIN + 58 + 22 * index, top + 50)
                yield svg.at(place, artwork.meeple(color, size), scale=0.52)
            for army in armies:
                if seat in army.seats:
                    roll = dice(army.dice) if army.roll is None else f"rolled {army.roll}"
                    yield svg.label((MARGIN + PANEL - 12, top + 51), roll, 13, LAST, "end")

    def _pile(self, view: View) -> Layer:
        left, gone = (sum(it.count for it in pile) for pile in (view.remaining, view.discarded))
        count = f"{counted(left, 'tile')} left" + (f", {gone} discarded" if gone else "")
        top = self._pile_top
        drawn = [svg.label((MARGIN + 4, top + 12), count, 13, DIM, None)]
        if view.drawn is not None:
            drawn.append(
                picture.paragraph((MARGIN + 4, top + 34), view.drawn, PANEL, 1, 14, svg.INK)
            )
            for index, rotation in enumerate((0, 90, 180, 270)):
                x = MARGIN + 30 + 63 * index
                face = artwork.face(self._tiles[view.drawn], rotation)
                drawn.append(svg.at((x, top + 77), face, scale=0.56))
                drawn.append(svg.label((x, top + 117), f"{rotation}°", 12, DIM))
        return tuple(drawn)


def _legend_entries() -> list[tuple[str, str]]:
    icons = [
        (artwork.face(Tile("", routes=(Part("EW"),)), 0), 0.24, "route"),
        (artwork.face(Tile("", fields=(Part("NE"),)), 0), 0.24, "field"),
        (artwork.planet(), 0.42, "planet"),
        (artwork.meeple(Color.WHITE, Size.LARGE), 0.52, "large meeple"),
        *((artwork.symbol(faction), 0.75, faction.title()) for faction in Faction),
    ]
    return [(svg.at((0, 0), icon, scale=scale), meaning) for icon, scale, meaning in icons]
