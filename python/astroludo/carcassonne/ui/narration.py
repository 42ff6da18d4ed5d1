"""The events in plain words."""

from collections.abc import Sequence
from typing import assert_never

from astroludo.carcassonne import events
from astroludo.carcassonne.components import FeatureKind
from astroludo.carcassonne.events import Cause, Event
from astroludo.carcassonne.game import Game
from astroludo.tabletop import Cell, cell_text
from astroludo.ui import narration
from astroludo.ui.narration import counted, listed
from astroludo.ui.tiles import words


def dice(count: int) -> str:
    """`1 die` or `2 dice`."""
    return counted(count, "die", "dice")


def feature_text(kind: FeatureKind, cells: Sequence[Cell]) -> str:
    """A planet by its cell, and a route or field by all of them, since a tile may bear several."""
    named = cells[:1] if kind is FeatureKind.PLANET else sorted(cells)
    return f"{kind} at {' '.join(map(cell_text, named))}"


class Narrator(narration.Narrator[Event]):
    """Calls the players by their colors."""

    def __init__(self, game: Game) -> None:
        self.names = [color.title() for color in game.colors]

    def tell(self, event: Event) -> str:
        names = self.names
        match event:
            case events.TileDrawn(seat, tile):
                return f"{names[seat]} drew {tile}."
            case events.TileDiscarded(_, tile):
                return words.discarded(tile)
            case events.TilePlaced(seat, tile, cell, rotation):
                return words.placed(names[seat], tile, cell, rotation)
            case events.MeepleDeployed(seat, size, kind, cell, side):
                spot = words.spot_text(cell, side)
                return f"{names[seat]} put a {size} meeple on the {kind} at {spot}."
            case events.MeepleReturned(seat, size, cell, side):
                spot = words.spot_text(cell, side)
                return f"{names[seat]} took a {size} meeple back from {spot}."
            case events.BattleStarted(kind, cells, armies):
                sides = (f"{self.who(army.seats)} with {dice(army.dice)}" for army in armies)
                return f"Battle for the {feature_text(kind, cells)}: {' against '.join(sides)}."
            case events.DiceRolled(seats, count, value):
                best = f", the best of {dice(count)}" if count > 1 else ""
                return f"{self.who(seats)} rolled {value}{best}."
            case events.BattleWon(seats):
                return f"{self.who(seats)} won the battle."
            case events.PointsScored(seats, points):
                return f"{self.who(seats)} scored {counted(points, 'point')} {_why(event)}."
            case events.GameEnded(scores, winners):
                return self.result(winners, scores)
            case _:
                assert_never(event)


def _why(event: events.PointsScored) -> str:
    if event.cause is Cause.BATTLE_TIED:
        return "for the tie, to roll again"
    if event.cause is Cause.BATTLE_LOST:
        return "for losing the battle, one for each die"
    parts = [counted(len(event.cells), "tile")]
    parts += [counted(event.symbols, "symbol")] * bool(event.symbols)
    state = "complete" if event.cause is Cause.COMPLETED else "unfinished"
    return f"for the {state} {feature_text(event.kind, event.cells)}: {listed(parts)}"
