"""The steps of a game. `str(move)` is the notation."""

from dataclasses import dataclass
from typing import TypeAlias

from astroludo import values
from astroludo.carcassonne.components import Side, Size
from astroludo.tabletop import Cell


@dataclass(frozen=True, slots=True)
class Draw(values.Move):
    """Chance: the tile that is drawn."""

    tile: str


@dataclass(frozen=True, slots=True)
class Place(values.Move):
    """Lay the drawn tile, turned clockwise by `rotation` degrees."""

    cell: Cell
    rotation: int


@dataclass(frozen=True, slots=True)
class Deploy(values.Move):
    """Put a meeple on the route or field at `side` of the tile just laid."""

    size: Size
    side: Side


@dataclass(frozen=True, slots=True)
class DeployOnPlanet(values.Move):
    """Put a meeple on the planet at `cell`: the tile just laid, or one of the eight around it."""

    size: Size
    cell: Cell


@dataclass(frozen=True, slots=True)
class Pass(values.Move):
    """Deploy no meeple."""


@dataclass(frozen=True, slots=True)
class Roll(values.Move):
    """Chance: the highest die of the army whose turn it is to roll."""

    value: int


Move: TypeAlias = Draw | Place | Deploy | DeployOnPlanet | Pass | Roll
