"""What steps cause."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TypeAlias

from astroludo import values
from astroludo.carcassonne_classic.components import Edge, FeatureKind
from astroludo.tabletop import Cell


class Cause(StrEnum):
    """Why points are scored."""

    COMPLETED = auto()
    GAME_END = auto()
    CARRIED_OVER = auto()
    """Only on a score sheet: the points that a loaded position began with."""


@dataclass(frozen=True, slots=True)
class TileDrawn(values.Event):
    """`seat` has drawn a tile."""

    seat: int
    tile: str


@dataclass(frozen=True, slots=True)
class TileDiscarded(values.Event):
    """That tile fits nowhere, so it leaves the game and `seat` draws again."""

    seat: int
    tile: str


@dataclass(frozen=True, slots=True)
class TilePlaced(values.Event):
    """`seat` has laid its tile."""

    seat: int
    tile: str
    cell: Cell
    rotation: int


@dataclass(frozen=True, slots=True)
class MeepleDeployed(values.Event):
    """A meeple went on the table. `edge` is None on a cloister."""

    seat: int
    kind: FeatureKind
    cell: Cell
    edge: Edge | None
    large: bool


@dataclass(frozen=True, slots=True)
class MeepleReturned(values.Event):
    """A meeple went home from a complete feature."""

    seat: int
    kind: FeatureKind
    cell: Cell
    edge: Edge | None
    large: bool


@dataclass(frozen=True, slots=True)
class PointsScored(values.Event):
    """The feature that covers `cells` has paid `points`, which may be 0, to each of `seats`."""

    seats: tuple[int, ...]
    points: int
    cause: Cause
    kind: FeatureKind
    cells: tuple[Cell, ...]
    pennants: int
    inn: bool
    cathedral: bool
    cities: int
    """The complete cities that a farm borders."""


@dataclass(frozen=True, slots=True)
class GameEnded(values.Event):
    """It follows the final scoring."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]


Event: TypeAlias = (
    TileDrawn
    | TileDiscarded
    | TilePlaced
    | MeepleDeployed
    | MeepleReturned
    | PointsScored
    | GameEnded
)
