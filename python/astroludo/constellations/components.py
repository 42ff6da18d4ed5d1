"""Card sets, and the words for what is on the cards."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar

from astroludo.tabletop import PieceSet
from astroludo.values import Value


class Color(StrEnum):
    """A planet's color."""

    BLUE = auto()
    GREEN = auto()
    RED = auto()
    YELLOW = auto()


class Corner(StrEnum):
    """A planet's place on a card, clockwise from the top left."""

    NW = "NW"
    NE = "NE"
    SE = "SE"
    SW = "SW"


@dataclass(frozen=True, slots=True)
class Card(Value):
    """A kind of card, unturned, and how many copies there are."""

    name: str
    planets: tuple[Color, Color, Color, Color]
    """NW, NE, SE, SW."""
    count: int = 1


@dataclass(frozen=True, slots=True)
class CardSet(PieceSet):
    """The cards of a game. One of the copies of the card named `start` lies on the table."""

    name: str
    start: str
    cards: tuple[Card, ...]
    format: int = 1

    _game: ClassVar[str] = "constellations"
    _option: ClassVar[str] = "cards"
