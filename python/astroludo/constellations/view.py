"""A position as one viewer may know it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from astroludo import values
from astroludo.constellations.components import Color, Corner
from astroludo.tabletop import Cell


class Phase(StrEnum):
    """The kind of step that comes next. The deal is a run of draws."""

    DRAW = auto()
    PLACE = auto()
    LAND = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class PlacedCard(values.Value):
    """A card on the table."""

    card: str
    cell: Cell
    rotation: int
    planets: tuple[Color, Color, Color, Color]
    """NW, NE, SE, SW, as the card lies."""


@dataclass(frozen=True, slots=True)
class Spot(values.Value):
    """One planet on the table."""

    cell: Cell
    corner: Corner


@dataclass(frozen=True, slots=True)
class Ship(values.Value):
    """A ship on the table, and the planet where it stands."""

    seat: int
    color: Color
    cell: Cell
    corner: Corner


@dataclass(frozen=True, slots=True)
class Constellation(values.Value):
    """A connected group of planets of one color."""

    color: Color
    planets: tuple[Spot, ...]
    owners: tuple[int, ...]
    open_ends: int
    """How many sides of its planets face an empty cell. At 0 it can grow no more."""
    worth: int
    """What each owner scores for it: the number of its planets."""


@dataclass(frozen=True, slots=True)
class Hand(values.Value):
    """A player's cards."""

    size: int
    cards: tuple[str, ...] | None
    """In the order that action ids number them, or None if the viewer cannot see them."""


@dataclass(frozen=True, slots=True)
class CardCount(values.Value):
    """Some copies of one card."""

    card: str
    count: int


@dataclass(frozen=True, slots=True)
class View(values.View):
    """The table, and the hands that the viewer may see."""

    phase: Phase
    active: int
    """The seat whose turn it is, or that is being dealt a card."""
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    cards: tuple[PlacedCard, ...]
    """In the order played."""
    cells: tuple[Cell, ...]
    """Every cell that holds or touches a card, in the order that action ids number them."""
    constellations: tuple[Constellation, ...]
    ships: tuple[Ship, ...]
    hands: tuple[Hand, ...]
    deck_size: int
    unseen: tuple[CardCount, ...]
    """The deck and the hands that the viewer cannot see, together."""
