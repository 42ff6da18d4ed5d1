"""The steps of a game. `str(move)` is the notation."""

from dataclasses import dataclass
from typing import TypeAlias

from astroludo import values
from astroludo.constellations.components import Corner
from astroludo.tabletop import Cell, cell_text


@dataclass(frozen=True, slots=True)
class Draw(values.Move):
    """Chance: the card that is dealt or drawn."""

    card: str

    def __str__(self) -> str:
        return f"draw {self.card}"


@dataclass(frozen=True, slots=True)
class Place(values.Move):
    """Play a card from the hand, turned clockwise by `rotation` degrees."""

    card: str
    cell: Cell
    rotation: int

    def __str__(self) -> str:
        return f"place {self.card} {cell_text(self.cell)} {self.rotation}"


@dataclass(frozen=True, slots=True)
class Land(values.Move):
    """Land a ship on the planet at `corner` of the card just played."""

    corner: Corner

    def __str__(self) -> str:
        return f"land {self.corner}"


@dataclass(frozen=True, slots=True)
class Pass(values.Move):
    """Land no ship."""

    def __str__(self) -> str:
        return "pass"


Move: TypeAlias = Draw | Place | Land | Pass
