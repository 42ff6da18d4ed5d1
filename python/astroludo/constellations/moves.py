"""The steps of a game. `str(move)` is the notation."""

from dataclasses import dataclass
from typing import TypeAlias

from astroludo import values
from astroludo.constellations.components import Corner
from astroludo.tabletop import Cell


@dataclass(frozen=True, slots=True)
class Draw(values.Move):
    """Chance: the card that is dealt or drawn."""

    card: str


@dataclass(frozen=True, slots=True)
class Place(values.Move):
    """Play a card from the hand, turned clockwise by `rotation` degrees."""

    card: str
    cell: Cell
    rotation: int


@dataclass(frozen=True, slots=True)
class Land(values.Move):
    """Land a ship on the planet at `corner` of the card just played."""

    corner: Corner


@dataclass(frozen=True, slots=True)
class Pass(values.Move):
    """Land no ship."""


Move: TypeAlias = Draw | Place | Land | Pass
