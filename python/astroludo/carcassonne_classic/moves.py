"""The steps of a game. `str(move)` is the notation."""

from dataclasses import dataclass
from typing import TypeAlias

from astroludo import values
from astroludo.carcassonne_classic.components import Edge, FeatureKind
from astroludo.tabletop import Cell


@dataclass(frozen=True, slots=True)
class Draw(values.Move):
    """Chance: the tile that comes off the pile."""

    tile: str


@dataclass(frozen=True, slots=True)
class Place(values.Move):
    """Lay the drawn tile on `cell`, turned clockwise by `rotation` degrees."""

    cell: Cell
    rotation: int


@dataclass(frozen=True, slots=True)
class Deploy(values.Move):
    """Put a meeple on a feature of the tile just laid. `edge` is None for its cloister."""

    kind: FeatureKind
    edge: Edge | None = None
    large: bool = False


@dataclass(frozen=True, slots=True)
class Pass(values.Move):
    """End the turn with no meeple deployed."""


Move: TypeAlias = Draw | Place | Deploy | Pass
