"""Tile sets, and the words for what is on the tiles and in the box."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar

from astroludo.tabletop import PieceSet
from astroludo.values import Value


class Side(StrEnum):
    """An edge of a tile."""

    N = "N"
    E = "E"
    S = "S"
    W = "W"


class Faction(StrEnum):
    """Whom a symbol helps in battle."""

    REBEL = auto()
    EMPIRE = auto()
    HUNTER = auto()


class Color(StrEnum):
    """A player's meeples."""

    RED = auto()
    BLACK = auto()
    GREEN = auto()
    WHITE = auto()
    ORANGE = auto()


class Size(StrEnum):
    """A meeple's size."""

    SMALL = auto()
    LARGE = auto()


class FeatureKind(StrEnum):
    """What a meeple can stand on."""

    ROUTE = auto()
    FIELD = auto()
    PLANET = auto()


class Unplaceable(StrEnum):
    """What becomes of a tile that fits nowhere."""

    DISCARD = auto()
    RESHUFFLE = auto()


@dataclass(frozen=True, slots=True)
class Part(Value):
    """A route or field on one tile. `sides` holds the letters of the sides that it touches."""

    sides: str
    symbols: tuple[Faction, ...] = ()


@dataclass(frozen=True, slots=True)
class Planet(Value):
    """The planet in a tile's center."""

    symbols: tuple[Faction, ...] = ()


@dataclass(frozen=True, slots=True)
class Tile(Value):
    """A kind of tile, unturned, and how many copies there are."""

    name: str
    count: int = 1
    routes: tuple[Part, ...] = ()
    fields: tuple[Part, ...] = ()
    planet: Planet | None = None


@dataclass(frozen=True, slots=True)
class TileSet(PieceSet):
    """The tiles of a game. One of the copies of the tile named `start` lies on the table."""

    name: str
    start: str
    tiles: tuple[Tile, ...]
    format: int = 1

    _game: ClassVar[str] = "carcassonne"
    _option: ClassVar[str] = "tiles"
