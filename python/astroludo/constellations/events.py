"""What steps cause."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TypeAlias

from astroludo import values
from astroludo.constellations.components import Color, Corner
from astroludo.tabletop import Cell


class Cause(StrEnum):
    """Why a score changes."""

    GROWN = auto()
    LANDED = auto()
    LEFT = auto()
    HELD = auto()
    """Only on a score sheet: a constellation that a ship is in."""


@dataclass(frozen=True, slots=True)
class CardDrawn(values.Event):
    """A card went into a hand. `card` is None if the viewer did not see it."""

    seat: int
    card: str | None


@dataclass(frozen=True, slots=True)
class CardPlaced(values.Event):
    """A card was played. `matched` is false if the hand had no matching play."""

    seat: int
    card: str
    cell: Cell
    rotation: int
    matched: bool


@dataclass(frozen=True, slots=True)
class ShipLanded(values.Event):
    """A ship landed on a planet."""

    seat: int
    color: Color
    cell: Cell
    corner: Corner


@dataclass(frozen=True, slots=True)
class ShipLeft(values.Event):
    """A ship took off from this planet, to land on the card just played."""

    seat: int
    color: Color
    cell: Cell
    corner: Corner


@dataclass(frozen=True, slots=True)
class PointsScored(values.Event):
    """A player's constellation of one color changed. `points` is negative when it is left."""

    seat: int
    points: int
    cause: Cause
    color: Color


@dataclass(frozen=True, slots=True)
class GameEnded(values.Event):
    """The last event of a game."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]


Event: TypeAlias = CardDrawn | CardPlaced | ShipLanded | ShipLeft | PointsScored | GameEnded
