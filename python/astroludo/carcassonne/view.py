"""A position as a front end or an evaluator asks about it. Nothing in this game is hidden."""

from dataclasses import dataclass
from enum import StrEnum, auto

from astroludo import values
from astroludo.carcassonne.components import Faction, FeatureKind, Side, Size
from astroludo.tabletop import Cell


class Phase(StrEnum):
    """The kind of step that comes next."""

    DRAW = auto()
    PLACE = auto()
    DEPLOY = auto()
    BATTLE = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class PlacedTile(values.Value):
    """A tile on the table."""

    tile: str
    cell: Cell
    rotation: int


@dataclass(frozen=True, slots=True)
class Spot(values.Value):
    """One tile's part of a feature: the first side that it touches, or None for a planet."""

    cell: Cell
    side: Side | None


@dataclass(frozen=True, slots=True)
class Meeple(values.Value):
    """A meeple on the table, and the spot where it stands."""

    seat: int
    size: Size
    cell: Cell
    side: Side | None


@dataclass(frozen=True, slots=True)
class Feature(values.Value):
    """A whole route, field or planet."""

    kind: FeatureKind
    spots: tuple[Spot, ...]
    cells: tuple[Cell, ...]
    """The tiles that count, each once. For a planet: its own, then its neighbors."""
    symbols: tuple[Faction, ...]
    meeples: tuple[Meeple, ...]
    owners: tuple[int, ...]
    """The seats that have a meeple here."""
    open_ends: int
    """The sides that still lead to an empty cell. For a planet: the empty cells around it."""
    is_complete: bool
    worth: int
    """What it pays as it stands: in full if it is complete, else as at the end of the game."""


@dataclass(frozen=True, slots=True)
class Army(values.Value):
    """A player or a team in a battle."""

    seats: tuple[int, ...]
    dice: int
    roll: int | None
    """Its highest die in this round, once it has rolled."""


@dataclass(frozen=True, slots=True)
class Battle(values.Value):
    """The battle being fought. The armies are in the order in which they roll."""

    feature: int
    """An index into the view's `features`."""
    armies: tuple[Army, ...]


@dataclass(frozen=True, slots=True)
class Supply(values.Value):
    """The meeples that a player has in hand."""

    small: int
    large: int


@dataclass(frozen=True, slots=True)
class TileCount(values.Value):
    """Some copies of one tile."""

    tile: str
    count: int


@dataclass(frozen=True, slots=True)
class View(values.View):
    """The whole table."""

    phase: Phase
    active: int
    """The seat whose turn it is, also during its chance steps."""
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    drawn: str | None
    """The tile to be placed."""
    tiles: tuple[PlacedTile, ...]
    """In the order laid."""
    cells: tuple[Cell, ...]
    """Every cell that holds or touches a tile, in the order that action ids number them."""
    features: tuple[Feature, ...]
    meeples: tuple[Meeple, ...]
    supplies: tuple[Supply, ...]
    remaining: tuple[TileCount, ...]
    discarded: tuple[TileCount, ...]
    battle: Battle | None
