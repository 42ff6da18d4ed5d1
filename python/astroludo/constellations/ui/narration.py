"""The events in plain words."""

from typing import assert_never

from astroludo.constellations import events
from astroludo.constellations.events import Cause, Event
from astroludo.constellations.game import Game
from astroludo.tabletop import cell_text
from astroludo.ui import narration
from astroludo.ui.narration import counted

_CAUSES = {
    Cause.GROWN: "as their {} constellation grew",
    Cause.LANDED: "for the planets of that {} constellation",
    Cause.LEFT: "by giving up their {} constellation",
}


class Narrator(narration.Narrator[Event]):
    """Calls the players by their seats, since the colors belong to the planets."""

    def __init__(self, game: Game) -> None:
        self.names = narration.seat_names(game.num_players)

    def tell(self, event: Event) -> str:
        if isinstance(event, events.GameEnded):
            tied = event.scores.count(max(event.scores)) > len(event.winners)
            tie_break = " The largest constellation broke the tie." if tied else ""
            return self.result(event.winners, event.scores) + tie_break
        name = self.names[event.seat]
        match event:
            case events.CardDrawn(_, card):
                return f"{name} drew {card or 'a card'}."
            case events.CardPlaced(_, card, cell, rotation, matched):
                turned = f", turned {rotation} degrees" if rotation else ""
                excuse = "" if matched else ", having no card that matched"
                return f"{name} placed {card} at {cell_text(cell)}{turned}{excuse}."
            case events.ShipLanded(_, color, cell, corner):
                return f"{name} landed on the {color} planet at {cell_text(cell)} {corner}."
            case events.ShipLeft(_, color, cell, corner):
                return f"{name} took off from the {color} planet at {cell_text(cell)} {corner}."
            case events.PointsScored(_, points, cause, color):
                change = f"{'lost' if points < 0 else 'gained'} {counted(abs(points), 'point')}"
                return f"{name} {change} {_CAUSES[cause].format(color)}."
            case _:
                assert_never(event)
