"""Carcassonne: Star Wars.

The default tiles are a stand-in for the printed ones. Start with `Game`. Numbers such as C8 refer
to the rules in `docs/carcassonne.md`, which also has the notation and the action ids.
"""

from astroludo import registry
from astroludo.carcassonne.components import (
    Color,
    Faction,
    FeatureKind,
    Part,
    Planet,
    Side,
    Size,
    Tile,
    TileSet,
    Unplaceable,
)
from astroludo.carcassonne.events import (
    BattleStarted,
    BattleWon,
    Cause,
    DiceRolled,
    Event,
    GameEnded,
    MeepleDeployed,
    MeepleReturned,
    PointsScored,
    TileDiscarded,
    TileDrawn,
    TilePlaced,
)
from astroludo.carcassonne.game import Game, State
from astroludo.carcassonne.moves import Deploy, DeployOnPlanet, Draw, Move, Pass, Place, Roll
from astroludo.carcassonne.scoring import ArmyOdds, BattleOdds, ScoreLine
from astroludo.carcassonne.view import (
    Army,
    Battle,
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
    "Army",
    "ArmyOdds",
    "Battle",
    "BattleOdds",
    "BattleStarted",
    "BattleWon",
    "Cause",
    "Color",
    "Deploy",
    "DeployOnPlanet",
    "DiceRolled",
    "Draw",
    "Event",
    "Faction",
    "Feature",
    "FeatureKind",
    "Game",
    "GameEnded",
    "Meeple",
    "MeepleDeployed",
    "MeepleReturned",
    "Move",
    "Part",
    "Pass",
    "Phase",
    "Place",
    "PlacedTile",
    "Planet",
    "PointsScored",
    "Roll",
    "ScoreLine",
    "Side",
    "Size",
    "Spot",
    "State",
    "Supply",
    "Tile",
    "TileCount",
    "TileDiscarded",
    "TileDrawn",
    "TilePlaced",
    "TileSet",
    "Unplaceable",
    "View",
]

registry.register(__name__)
