"""Constellations (Gwiazdozbiory).

The cards' layout and the default deck are inferred, since the rules print neither. Start with
`Game`. Numbers such as G3 refer to the rules in `docs/constellations.md`, which also has the
notation and the action ids.
"""

from astroludo import registry
from astroludo.constellations.components import Card, CardSet, Color, Corner
from astroludo.constellations.events import (
    CardDrawn,
    CardPlaced,
    Cause,
    Event,
    GameEnded,
    PointsScored,
    ShipLanded,
    ShipLeft,
)
from astroludo.constellations.game import Game, State
from astroludo.constellations.moves import Draw, Land, Move, Pass, Place
from astroludo.constellations.scoring import ScoreLine
from astroludo.constellations.view import (
    CardCount,
    Constellation,
    Hand,
    Phase,
    PlacedCard,
    Ship,
    Spot,
    View,
)

__all__ = [
    "Card",
    "CardCount",
    "CardDrawn",
    "CardPlaced",
    "CardSet",
    "Cause",
    "Color",
    "Constellation",
    "Corner",
    "Draw",
    "Event",
    "Game",
    "GameEnded",
    "Hand",
    "Land",
    "Move",
    "Pass",
    "Phase",
    "Place",
    "PlacedCard",
    "PointsScored",
    "ScoreLine",
    "Ship",
    "ShipLanded",
    "ShipLeft",
    "Spot",
    "State",
    "View",
]

registry.register(__name__)
