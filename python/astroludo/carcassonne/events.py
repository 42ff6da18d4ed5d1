"""What steps cause. `seats` is one player, or both members of a team."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TypeAlias

from astroludo import values
from astroludo.carcassonne.components import FeatureKind, Side, Size
from astroludo.carcassonne.view import Army
from astroludo.tabletop import Cell


class Cause(StrEnum):
    """Why points are scored."""

    BATTLE_TIED = auto()
    BATTLE_LOST = auto()
    COMPLETED = auto()
    GAME_END = auto()
    CARRIED_OVER = auto()
    """Only on a score sheet: the points that a loaded position began with."""


@dataclass(frozen=True, slots=True)
class TileDrawn(values.Event):
    """A tile was turned up."""

    seat: int
    tile: str


@dataclass(frozen=True, slots=True)
class TileDiscarded(values.Event):
    """The tile just drawn fits nowhere, and leaves the game."""

    seat: int
    tile: str


@dataclass(frozen=True, slots=True)
class TilePlaced(values.Event):
    """A tile was laid."""

    seat: int
    tile: str
    cell: Cell
    rotation: int


@dataclass(frozen=True, slots=True)
class MeepleDeployed(values.Event):
    """A meeple went on the table. `side` is None on a planet."""

    seat: int
    size: Size
    kind: FeatureKind
    cell: Cell
    side: Side | None


@dataclass(frozen=True, slots=True)
class MeepleReturned(values.Event):
    """A meeple went home from where it stood, beaten or scored."""

    seat: int
    size: Size
    cell: Cell
    side: Side | None


@dataclass(frozen=True, slots=True)
class BattleStarted(values.Event):
    """Several armies have met on the feature that covers `cells`."""

    kind: FeatureKind
    cells: tuple[Cell, ...]
    armies: tuple[Army, ...]


@dataclass(frozen=True, slots=True)
class DiceRolled(values.Event):
    """An army rolled `dice` dice, and `value` was the highest."""

    seats: tuple[int, ...]
    dice: int
    value: int


@dataclass(frozen=True, slots=True)
class BattleWon(values.Event):
    """One army is left."""

    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class PointsScored(values.Event):
    """Points, for or on the feature that covers `cells` and bears `symbols` symbols."""

    seats: tuple[int, ...]
    points: int
    cause: Cause
    kind: FeatureKind
    cells: tuple[Cell, ...]
    symbols: int


@dataclass(frozen=True, slots=True)
class GameEnded(values.Event):
    """The last event of a game."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]


Event: TypeAlias = (
    TileDrawn
    | TileDiscarded
    | TilePlaced
    | MeepleDeployed
    | MeepleReturned
    | BattleStarted
    | DiceRolled
    | BattleWon
    | PointsScored
    | GameEnded
)
