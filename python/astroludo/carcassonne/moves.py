"""The steps of a game. `str(move)` is the notation."""

from dataclasses import dataclass
from typing import TypeAlias

from astroludo import values
from astroludo.carcassonne.components import Side, Size
from astroludo.tabletop import Cell, cell_text


@dataclass(frozen=True, slots=True)
class Draw(values.Move):
    """Chance: the tile that is drawn."""

    tile: str

    def __str__(self) -> str:
        return f"draw {self.tile}"


@dataclass(frozen=True, slots=True)
class Place(values.Move):
    """Lay the drawn tile, turned clockwise by `rotation` degrees."""

    cell: Cell
    rotation: int

    def __str__(self) -> str:
        return f"place {cell_text(self.cell)} {self.rotation}"


@dataclass(frozen=True, slots=True)
class Deploy(values.Move):
    """Put a meeple on the route or field at `side` of the tile just laid."""

    size: Size
    side: Side

    def __str__(self) -> str:
        return f"deploy {self.size} {self.side}"


@dataclass(frozen=True, slots=True)
class DeployOnPlanet(values.Move):
    """Put a meeple on the planet at `cell`: the tile just laid, or one of the eight around it."""

    size: Size
    cell: Cell

    def __str__(self) -> str:
        return f"deploy {self.size} planet {cell_text(self.cell)}"


@dataclass(frozen=True, slots=True)
class Pass(values.Move):
    """Deploy no meeple."""

    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Roll(values.Move):
    """Chance: the highest die of the army whose turn it is to roll."""

    value: int

    def __str__(self) -> str:
        return f"roll {self.value}"


Move: TypeAlias = Draw | Place | Deploy | DeployOnPlanet | Pass | Roll
