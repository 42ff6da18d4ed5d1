"""What is due, and what each move means."""

import re
from collections.abc import Sequence
from typing import cast

from astroludo.carcassonne.components import Color, Faction, Side, Tile
from astroludo.carcassonne.game import Game
from astroludo.carcassonne.moves import Deploy, DeployOnPlanet, Draw, Move
from astroludo.carcassonne.ui import text
from astroludo.carcassonne.ui.narration import Narrator, dice, feature_text
from astroludo.carcassonne.view import Battle, Phase, Spot, View
from astroludo.ui import guide
from astroludo.ui.narration import counted, listed
from astroludo.ui.text import TextBoard
from astroludo.ui.tiles import words
from astroludo.ui.tiles.text import MARKS_COLOR

_TERMINAL_COLORS = {
    Color.RED: "bright_red",
    Color.BLACK: "bright_blue",
    Color.GREEN: "bright_green",
    Color.WHITE: "bright_white",
    Color.ORANGE: "bright_yellow",
}


class Guide(guide.Guide[View, Move]):
    """Nothing in this game is secret."""

    notation = (
        words.PLACE_NOTATION,
        ("deploy small N", "put a meeple on its route or field at that side"),
        ("deploy large planet 0,1", "or on a planet on it or around it"),
        words.PASS_NOTATION,
    )

    def __init__(self, game: Game) -> None:
        self._narrator = Narrator(game)
        self._set, self._colors, self._factions = game.tiles, game.colors, game.factions
        self._tiles = {tile.name: tile for tile in game.tiles.tiles}
        self.highlights = {"#+": "yellow", r"[-|+x](?!\d)": "cyan", "[@*&$%]": "bright_magenta"}
        self.highlights |= MARKS_COLOR
        for letter, color in zip("abcde", game.colors, strict=False):
            self.highlights[f"[{letter}{letter.upper()}]"] = _TERMINAL_COLORS[color]

    def turn(self, view: View) -> int:
        return view.active

    def board(self, view: View, moves: Sequence[Move]) -> TextBoard:
        return text.board(view, moves, self._set)

    def players(self, view: View, *, brief: bool) -> list[str]:
        return text.players(view, self._set, self._colors, self._factions)

    def status(self, view: View) -> str:
        name = self._narrator.names[view.active]
        match view.phase:
            case Phase.DRAW | Phase.PLACE | Phase.DEPLOY:
                return words.due(name, view.phase, view.drawn, view.tiles[-1].cell)
            case Phase.BATTLE:
                battle = cast(Battle, view.battle)
                army = next(army for army in battle.armies if army.roll is None)
                roll = f"{self._narrator.who(army.seats)} to roll {dice(army.dice)}"
                highest = ", of which the highest counts" if army.dice > 1 else ""
                feature = view.features[battle.feature]
                return (
                    f"Battle for the {feature_text(feature.kind, feature.cells)}: {roll}{highest}."
                )
            case Phase.OVER:
                return self._narrator.result(view.winners, view.scores)

    def gloss(self, move: Move, view: View) -> str:
        match move:
            case Draw(name):
                return _describe(self._tiles[name])
            case Deploy(_, side):
                return self._feature(view, Spot(view.tiles[-1].cell, Side(side)))
            case DeployOnPlanet(_, cell):
                return self._feature(view, Spot(cell, None))
            case _:
                return ""

    def respell(self, text: str) -> str:
        """Takes all of an army's dice, as in `roll 2 5`."""
        throw = re.fullmatch(r"roll((?: +[1-6]){2,3})", text.lower())
        return f"roll {max(throw[1].split())}" if throw else text

    def _feature(self, view: View, spot: Spot) -> str:
        feature = next(it for it in view.features if spot in it.spots)
        state = "complete" if feature.is_complete else "open"
        held = f", held by {self._narrator.who(feature.owners)}" if feature.owners else ""
        return f"{state} {feature.kind}, now worth {counted(feature.worth, 'point')}{held}"


def _describe(tile: Tile) -> str:
    def bearing(name: str, symbols: tuple[Faction, ...]) -> str:
        return f"{name} ({listed(symbols)})" if symbols else name

    parts = [bearing("planet", tile.planet.symbols)] if tile.planet else []
    parts += [bearing(f"field {part.sides}", part.symbols) for part in tile.fields]
    parts += [bearing(f"route {part.sides}", part.symbols) for part in tile.routes]
    return ", ".join(parts) or "open space"
