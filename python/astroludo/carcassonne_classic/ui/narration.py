"""The events in plain words."""

from typing import assert_never

from astroludo.carcassonne_classic import events
from astroludo.carcassonne_classic.components import FeatureKind
from astroludo.carcassonne_classic.events import Cause, Event
from astroludo.carcassonne_classic.game import Game
from astroludo.carcassonne_classic.ui.seats import COLORS
from astroludo.tabletop import cell_text
from astroludo.ui import narration
from astroludo.ui.narration import counted, listed
from astroludo.ui.tiles import words


class Narrator(narration.Narrator[Event]):
    """Calls the players by their colors."""

    def __init__(self, game: Game) -> None:
        self.names = [color.name.title() for color in COLORS[: game.num_players]]

    def tell(self, event: Event) -> str:
        names = self.names
        match event:
            case events.TileDrawn(seat, tile):
                return f"{names[seat]} drew tile {tile}."
            case events.TileDiscarded(_, tile):
                return words.discarded(tile)
            case events.TilePlaced(seat, tile, cell, rotation):
                return words.placed(names[seat], f"tile {tile}", cell, rotation)
            case events.MeepleDeployed(seat):
                return f"{names[seat]} put {_figure(event)} on {_spot(event)}."
            case events.MeepleReturned(seat):
                return f"{names[seat]} took {_figure(event)} back from {_spot(event)}."
            case events.PointsScored(seats, points):
                verb = "each scored" if len(seats) > 1 else "scored"
                return f"{self.who(seats)} {verb} {counted(points, 'point')} for {_why(event)}."
            case events.GameEnded(scores, winners):
                return self.result(winners, scores)
            case _:
                assert_never(event)


def _figure(event: events.MeepleDeployed | events.MeepleReturned) -> str:
    noun = "farmer" if event.kind is FeatureKind.FARM else "meeple"
    return f"a large {noun}" if event.large else f"a {noun}"


def _spot(event: events.MeepleDeployed | events.MeepleReturned) -> str:
    return f"the {event.kind} at {words.spot_text(event.cell, event.edge)}"


def _why(event: events.PointsScored) -> str:
    feature = f"{event.kind} at {cell_text(event.cells[0])}"
    if event.kind is FeatureKind.FARM:
        cities = counted(event.cities, "complete city", "complete cities")
        return f"the {feature}, which borders {cities}"
    parts = [counted(len(event.cells), "tile")]
    parts += [counted(event.pennants, "pennant")] * bool(event.pennants)
    parts += ["an inn"] * event.inn + ["a cathedral"] * event.cathedral
    state = "complete" if event.cause is Cause.COMPLETED else "unfinished"
    return f"the {state} {feature}: {listed(parts)}"
