"""What is due, and what each move means."""

from collections.abc import Sequence

from astroludo.carcassonne_classic.components import FeatureKind, Tile
from astroludo.carcassonne_classic.game import Game
from astroludo.carcassonne_classic.moves import Deploy, Draw, Move
from astroludo.carcassonne_classic.ui import text
from astroludo.carcassonne_classic.ui.narration import Narrator
from astroludo.carcassonne_classic.ui.seats import COLORS
from astroludo.carcassonne_classic.view import Phase, Spot, View
from astroludo.ui import guide
from astroludo.ui.narration import counted
from astroludo.ui.text import TextBoard
from astroludo.ui.tiles import words
from astroludo.ui.tiles.text import MARKS_COLOR, letter


class Guide(guide.Guide[View, Move]):
    """Nothing in this game is secret."""

    def __init__(self, game: Game) -> None:
        self._narrator = Narrator(game)
        self._tiles = {tile.name: tile for tile in game.tiles.tiles}
        farmer = ("deploy farm NNW", "or on the farm at that half of a side")
        large = ("deploy large road E", "the same with the large meeple")
        self.notation = (
            words.PLACE_NOTATION,
            ("deploy city N", "put a meeple on its city, road or cloister"),
            *[farmer] * game.farmers,
            *[large] * game.inns_and_cathedrals,
            words.PASS_NOTATION,
        )
        self.highlights = {"#+": "yellow", "[.~]+": "green", "[@*&^]": "magenta", **MARKS_COLOR}
        for seat, color in enumerate(COLORS[: game.num_players]):
            meeple = rf"\(?[{letter(seat, False)}{letter(seat, True)}]\)?"
            # Only what touches it tells a seat's number on a farm from a coordinate.
            number = rf"(?<=[~#|]){seat}|{seat}(?=[~#|])"
            self.highlights[f"{meeple}|{number}"] = color.terminal

    def turn(self, view: View) -> int:
        return view.active

    def board(self, view: View, moves: Sequence[Move]) -> TextBoard:
        return text.board(view, moves, self._tiles)

    def players(self, view: View, *, brief: bool) -> list[str]:
        return text.players(view, self._tiles)

    def status(self, view: View) -> str:
        if view.phase is Phase.OVER:
            return self._narrator.result(view.winners, view.scores)
        name = self._narrator.names[view.active]
        return words.due(name, view.phase, f"tile {view.drawn}", view.tiles[-1].cell)

    def gloss(self, move: Move, view: View) -> str:
        if isinstance(move, Draw):
            return _describe(self._tiles[move.tile])
        # The same move with a small meeple has the remark, and the list stays short.
        if not isinstance(move, Deploy) or (move.large and view.supplies[view.active].small):
            return ""
        spot = Spot(view.tiles[-1].cell, move.edge)
        feature = next(it for it in view.features if spot in it.spots)
        state = "complete" if feature.is_complete else "open"
        if feature.kind is FeatureKind.FARM:
            state = counted(len(feature.cities), "city", "cities")
        return f"{state}, {counted(feature.worth, 'pt')}"


def _describe(tile: Tile) -> str:
    parts = ["cloister"] * tile.cloister
    for city in tile.cities:
        extras = " pennant" * bool(city.pennants) + " cathedral" * city.cathedral
        parts.append(f"city {city.sides}{extras}")
    parts += [f"road {road.sides}{' inn' * road.inn}" for road in tile.roads]
    return ", ".join(parts) or "grass"
