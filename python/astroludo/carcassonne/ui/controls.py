"""Playing by mouse: a cell, the tile's rotation, and then a route, field or planet."""

from collections.abc import Iterator, Sequence

from astroludo.carcassonne.components import Size
from astroludo.carcassonne.game import Game, State
from astroludo.carcassonne.moves import Deploy, DeployOnPlanet, Move, Pass, Place
from astroludo.carcassonne.scoring import BattleOdds
from astroludo.carcassonne.ui import artwork
from astroludo.carcassonne.ui.narration import Narrator, dice
from astroludo.carcassonne.view import Feature, Spot, View
from astroludo.tabletop import cell_text
from astroludo.ui import controls, grid
from astroludo.ui.controls import Chip, Click, Outlook, Row
from astroludo.ui.narration import counted, listed
from astroludo.ui.tiles import controls as tiles


class Controls(controls.Controls[View, Move]):
    """A preview gives the odds of the battles that a move would start."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._tiles = {tile.name: tile for tile in game.tiles.tiles}
        self._narrator, self._factions = Narrator(game), game.factions
        self._colors = game.colors
        self._paints = [artwork.COLORS[color] for color in game.colors]
        if game.teams:
            seats = range(game.num_players)
            teams = dict.fromkeys(game.factions)
            self.sides = [[it for it in seats if game.factions[it] is team] for team in teams]

    def clicks(self, move: Move, view: View) -> Sequence[Click]:
        match move:
            case Place(cell, rotation) if view.drawn:
                return grid.placement(cell, rotation, self._face(view.drawn, rotation))
            case Deploy(size, side):
                last = view.tiles[-1]
                offset = artwork.stand(self._tiles[last.tile], last.rotation, side)
                label = f"{_feature(move, view).kind.title()} {side}"
                point = grid.center(last.cell, offset)
            case DeployOnPlanet(size, cell):
                label, point = f"Planet at {cell_text(cell)}", grid.center(cell)
            case _:
                return [tiles.NO_MEEPLE]
        figure = artwork.meeple(self._colors[view.active], size, view.active)
        return tiles.deployment(label, point, self._paints[view.active], size is Size.LARGE, figure)

    def prompt(self, view: View) -> str:
        return tiles.prompt(view.phase)

    def goes_without_saying(self, move: Move) -> bool:
        return isinstance(move, Pass)

    def icon(self, seat: int) -> str:
        return tiles.meeple_icon(self._paints[seat], seat=seat)

    def holdings(self, view: View, seat: int) -> Iterator[Row]:
        faction, supply = self._factions[seat], view.supplies[seat]
        meeples = tiles.in_hand(self._paints[seat], supply.small, supply.large)
        symbol = Chip(faction.title(), controls.icon(artwork.symbol(faction), 42), "faction")
        yield Row(meeples.caption, [*meeples.chips, symbol])

    def stock(self, view: View) -> Iterator[Row]:
        yield tiles.pile(((it.tile, it.count) for it in view.remaining), self._face)

    def business(self, view: View, seat: int | None) -> Iterator[Row]:
        return tiles.drawn(view.drawn, self._face)

    def outlook(self, state: State, move: Move) -> Outlook:
        battles = state.battle_odds(move)
        cells = [cell for battle in battles for cell in battle.cells]
        if isinstance(move, Deploy | DeployOnPlanet):
            cells += _feature(move, state.view(state.player or 0)).cells
        return Outlook(tiles.extent(cells), list(map(self._odds, battles)))

    def _odds(self, battle: BattleOdds) -> str:
        armies = (
            f"{self._narrator.who(it.seats)} {it.win_probability:.0%} with {dice(it.dice)}"
            for it in battle.armies
        )
        return f"Odds for the {battle.kind} of {counted(battle.worth, 'point')}: {listed(armies)}."

    def _face(self, name: str, rotation: int) -> str:
        return artwork.face(self._tiles[name], rotation)


def _feature(move: Deploy | DeployOnPlanet, view: View) -> Feature:
    last = view.tiles[-1].cell
    spot = Spot(last, move.side) if isinstance(move, Deploy) else Spot(move.cell, None)
    return next(it for it in view.features if spot in it.spots)
