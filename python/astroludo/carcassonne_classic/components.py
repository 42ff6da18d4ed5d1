"""Tile sets, and the words for what is on the tiles."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar, Self

from astroludo.tabletop import PieceSet
from astroludo.values import Value


class Edge(StrEnum):
    """What names a part of a tile: a side for a road or city, and a half-edge for a farm."""

    N = "N"
    E = "E"
    S = "S"
    W = "W"
    NNW = "NNW"
    NNE = "NNE"
    ENE = "ENE"
    ESE = "ESE"
    SSE = "SSE"
    SSW = "SSW"
    WSW = "WSW"
    WNW = "WNW"
    INNER = "inner"
    """A farm that touches no edge."""


class FeatureKind(StrEnum):
    """What a meeple can stand on."""

    ROAD = auto()
    CITY = auto()
    CLOISTER = auto()
    FARM = auto()


@dataclass(frozen=True, slots=True)
class Road(Value):
    """A road on one tile. `sides` holds the letters of the one or two sides that it touches."""

    sides: str
    inn: bool = False


@dataclass(frozen=True, slots=True)
class City(Value):
    """A city on one tile. `sides` holds the letters of the sides that it touches."""

    sides: str
    pennants: int = 0
    cathedral: bool = False


@dataclass(frozen=True, slots=True)
class Farm(Value):
    """A farm on one tile."""

    edges: tuple[Edge, ...]
    """The half-edges that it touches."""
    cities: tuple[int, ...] = ()
    """Those that it borders, as indexes into the tile's `cities`."""


@dataclass(frozen=True, slots=True)
class Tile(Value):
    """A kind of tile, unturned, and how many copies there are."""

    name: str
    count: int = 1
    roads: tuple[Road, ...] = ()
    cities: tuple[City, ...] = ()
    cloister: bool = False
    farms: tuple[Farm, ...] = ()
    title: str = ""
    """A description for people."""


@dataclass(frozen=True, slots=True)
class TileSet(PieceSet):
    """The tiles of a game. One of the copies of the tile named `start` lies on the table."""

    name: str
    start: str
    tiles: tuple[Tile, ...]
    format: int = 1

    _game: ClassVar[str] = "carcassonne_classic"
    _option: ClassVar[str] = "tiles"

    @classmethod
    def builtin(cls, name: str = "classic-1") -> Self:
        """One of the sets that ship with the library."""
        return super(TileSet, cls).builtin(name)
