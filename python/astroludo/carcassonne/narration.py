"""The events in plain words."""

from typing import assert_never

from astroludo._frontend import narration
from astroludo._frontend.narration import counted, listed
from astroludo.carcassonne import events
from astroludo.carcassonne.events import Cause, Event
from astroludo.carcassonne.game import Game
from astroludo.tabletop import cell_text


def dice(count: int) -> str:
    """`1 die` or `2 dice`."""
    return counted(count, "die", "dice")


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
                return f"The tile {tile} fits nowhere, and was discarded."
            case events.TilePlaced(seat, tile, cell, rotation):
                turned = f", turned {rotation} degrees" if rotation else ""
                return f"{names[seat]} placed {tile} at {cell_text(cell)}{turned}."
            case events.MeepleDeployed(seat, size, kind, cell, side):
                where = f"at {cell_text(cell)}" + (f" {side}" if side else "")
                return f"{names[seat]} put a {size} meeple on the {kind} {where}."
            case events.MeepleReturned(seat, size, cell):
                return f"{names[seat]} took a {size} meeple back from {cell_text(cell)}."
            case events.BattleStarted(kind, cells, armies):
                sides = (f"{self.who(army.seats)} with {dice(army.dice)}" for army in armies)
                return f"Battle for the {kind} at {cell_text(cells[0])}: {' against '.join(sides)}."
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
    return f"for the {state} {event.kind} at {cell_text(event.cells[0])}: {listed(parts)}"
