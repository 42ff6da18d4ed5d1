"""Classic Carcassonne, with farmers and the expansion Inns & Cathedrals.

Start with `Game`. Numbers such as K6 refer to the rules in `docs/carcassonne_classic.md`, which
also has the notation and the action ids.
"""

from astroludo import registry
from astroludo.carcassonne_classic.components import (
    City,
    Edge,
    Farm,
    FeatureKind,
    Road,
    Tile,
    TileSet,
)
from astroludo.carcassonne_classic.events import (
    Cause,
    Event,
    GameEnded,
    MeepleDeployed,
    MeepleReturned,
    PointsScored,
    TileDiscarded,
    TileDrawn,
    TilePlaced,
)
from astroludo.carcassonne_classic.game import Game, State
from astroludo.carcassonne_classic.moves import Deploy, Draw, Move, Pass, Place
from astroludo.carcassonne_classic.scoring import ScoreLine
from astroludo.carcassonne_classic.view import (
    Feature,
    Meeple,
    Phase,
    PlacedTile,
    Spot,
    Supply,
    TileCount,
    View,
)

__all__ = [
    "Cause",
    "City",
    "Deploy",
    "Draw",
    "Edge",
    "Event",
    "Farm",
    "Feature",
    "FeatureKind",
    "Game",
    "GameEnded",
    "Meeple",
    "MeepleDeployed",
    "MeepleReturned",
    "Move",
    "Pass",
    "Phase",
    "Place",
    "PlacedTile",
    "PointsScored",
    "Road",
    "ScoreLine",
    "Spot",
    "State",
    "Supply",
    "Tile",
    "TileCount",
    "TileDiscarded",
    "TileDrawn",
    "TilePlaced",
    "TileSet",
    "View",
]

registry.register(__name__)
