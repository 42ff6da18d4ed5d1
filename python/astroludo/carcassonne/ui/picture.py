"""The table as a picture."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from astroludo.carcassonne.components import Color, Faction, Part, Side, Size, Tile
from astroludo.carcassonne.events import Cause, Event, MeepleDeployed, PointsScored, TilePlaced
from astroludo.carcassonne.game import Game
from astroludo.carcassonne.moves import Deploy, DeployOnPlanet, Move, Place
from astroludo.carcassonne.ui import artwork
from astroludo.carcassonne.ui.guide import Guide
from astroludo.carcassonne.ui.narration import Narrator, dice
from astroludo.carcassonne.view import Meeple, Phase, View
from astroludo.tabletop import Cell
from astroludo.ui import grid, picture, svg
from astroludo.ui.grid import PANEL, GridLayout
from astroludo.ui.picture import HEADER, MARGIN, Layer, Legend, Picture, Scene
from astroludo.ui.svg import DIM, LAST, Point
from astroludo.ui.tiles import picture as tiles

_SEAT_HEIGHT = 90
_IN_BATTLE = svg.box((-50, -50), 100, 100, "#ff4d6d", opacity=0.3)
_LEGEND = picture.scaled(
    (artwork.face(Tile("", routes=(Part("EW"),)), 0), 0.24, "route"),
    (
        artwork.face(Tile("", routes=(Part("N"), Part("E"), Part("W"))), 0),
        0.24,
        "routes end at a ring",
    ),
    (artwork.face(Tile("", fields=(Part("NE"),)), 0), 0.24, "field"),
    (artwork.planet(), 0.42, "planet"),
    *((artwork.symbol(faction), 0.75, f"{faction.title()} symbol") for faction in Faction),
    (artwork.symbol_row([Faction.EMPIRE] * 2, (0, 0)), 0.9, "two of that symbol"),
    (artwork.meeple(Color.GREEN, Size.SMALL, 2), 0.6, "small meeple of seat 2"),
    (artwork.meeple(Color.GREEN, Size.LARGE, 2), 0.6, "large meeple of seat 2"),
    (grid.last_cell((0, 0)), 0.22, "latest tile"),
    (artwork.face(Tile(""), 0) + _IN_BATTLE, 0.24, "site of the battle"),
    (grid.COORDINATES, 1, "column, row"),
)


class Painter(picture.Painter[View, Event, Move]):
    """The table, with the players and the drawn tile to its left."""

    def __init__(self, game: Game) -> None:
        self._colors, self._factions = game.colors, game.factions
        self._tiles = {tile.name: tile for tile in game.tiles.tiles}
        self._narrator, self._guide = Narrator(game), Guide(game)
        self._pile_top = HEADER + game.num_players * (_SEAT_HEIGHT + 8)
        self._has_teams = game.teams
        self.colors = [artwork.COLORS[color] for color in game.colors]

    def draw(self, view: View, events: Sequence[Event], moves: Sequence[Move]) -> Picture:
        last = picture.latest(events, TilePlaced)
        layout = GridLayout(view.cells)
        return picture.framed(
            layout.width,
            layout.height,
            self._guide.status(view),
            self._caption(last),
            _legend(moves),
            layout.grid(),
            *map(layout.layer, self._table(view, bool(last))),
            layout.layer(self._moves(view, moves)),
            tuple(self._seats(view)),
            self._pile(view),
        )

    def scene(self, view: View, events: Sequence[Event]) -> Scene:
        return GridLayout(view.cells).scene(self._table(view, len(view.tiles) > 1), _LEGEND)

    def _table(self, view: View, show_last: bool) -> Iterator[Iterable[str]]:
        yield (svg.at(grid.center(it.cell), self._face(it.tile, it.rotation)) for it in view.tiles)
        yield self._highlights(view, show_last)
        yield self._meeples(view)

    def _caption(self, last: Sequence[Event]) -> str:
        """The last move. The final scoring, which can pay for dozens of features, is summed up."""
        told: list[Event] = []
        final = []
        for event in last:
            if isinstance(event, PointsScored) and event.cause is Cause.GAME_END:
                final.append((event.seats, event.points))
            elif isinstance(event, TilePlaced | MeepleDeployed | PointsScored):
                told.append(event)
        sums = tiles.summed_up("unfinished features", final, self._narrator)
        return " ".join(self._narrator.story(told) + sums)

    def _face(self, name: str, rotation: int) -> str:
        return artwork.face(self._tiles[name], rotation)

    def _stand(self, view: View, cell: Cell, side: Side | None) -> Point:
        placed = next(it for it in view.tiles if it.cell == cell)
        return grid.center(cell, artwork.stand(self._tiles[placed.tile], placed.rotation, side))

    def _highlights(self, view: View, show_last: bool) -> Iterator[str]:
        if view.battle:
            for cell in {spot.cell: None for spot in view.features[view.battle.feature].spots}:
                yield svg.at(grid.center(cell), _IN_BATTLE)
        if show_last:
            yield grid.last_cell(view.tiles[-1].cell)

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
                yield svg.at((x + 30 * dx, y + 30 * dy), figure, scale=1.25 if columns == 1 else 1)
        occupied = {meeple.cell for meeple in view.meeples}
        for it in view.tiles:
            if it.cell in occupied and (top := artwork.overlay(self._tiles[it.tile], it.rotation)):
                yield svg.at(grid.center(it.cell), top)

    def _moves(self, view: View, moves: Sequence[Move]) -> Iterator[str]:
        spots: dict[tuple[Point, float], None] = {}
        for move in moves:
            match move:
                case Deploy(_, side):
                    spots[self._stand(view, view.tiles[-1].cell, side), 17] = None
                case DeployOnPlanet(_, cell):
                    spots[grid.center(cell), 27] = None
        yield from tiles.placements((it.cell, it.rotation) for it in moves if isinstance(it, Place))
        yield from (grid.open_spot(*spot) for spot in spots)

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
            yield svg.at((MARGIN + 24, top + 52), artwork.symbol(self._factions[seat]), scale=0.6)
            yield svg.label((MARGIN + 46, top + 51), self._allegiance(seat), 12, DIM, None)
            yield from tiles.in_hand(top + 74, self.colors[seat], supply.small, supply.large)
            for army in armies:
                if seat in army.seats:
                    roll = f"rolled {army.roll}" if army.roll else f"rolls {dice(army.dice)}"
                    yield svg.label((MARGIN + PANEL - 10, top + 74), roll, 12, LAST, "end")

    def _allegiance(self, seat: int) -> str:
        faction = self._factions[seat]
        mates = [it for it, theirs in enumerate(self._factions) if theirs is faction and it != seat]
        team = f", team with {self._narrator.who(mates)}" if self._has_teams else ""
        return faction.title() + team

    def _pile(self, view: View) -> Layer:
        left, gone = (sum(it.count for it in pile) for pile in (view.remaining, view.discarded))
        return tiles.pile(self._pile_top, left, gone, view.drawn, self._face)


def _legend(moves: Sequence[Move]) -> Legend:
    places = any(isinstance(move, Place) for move in moves)
    deploys = any(isinstance(move, Deploy | DeployOnPlanet) for move in moves)
    return _LEGEND + tiles.moves_legend(places, deploys)
