"""A position as a front end or an evaluator asks about it. Nothing in this game is hidden."""

from dataclasses import dataclass
from enum import StrEnum, auto

from astroludo import values
from astroludo.carcassonne_classic.components import Edge, FeatureKind
from astroludo.tabletop import Cell


class Phase(StrEnum):
    """The kind of step that comes next."""

    DRAW = auto()
    PLACE = auto()
    DEPLOY = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class PlacedTile(values.Value):
    """A tile as it lies."""

    tile: str
    cell: Cell
    rotation: int


@dataclass(frozen=True, slots=True)
class Spot(values.Value):
    """One tile's part of a feature: the first edge that it touches, or None for a cloister."""

    cell: Cell
    edge: Edge | None


@dataclass(frozen=True, slots=True)
class Meeple(values.Value):
    """A meeple on the table, and the spot where it stands."""

    seat: int
    kind: FeatureKind
    cell: Cell
    edge: Edge | None
    large: bool


@dataclass(frozen=True, slots=True)
class Feature(values.Value):
    """A whole road, city, cloister or farm."""

    kind: FeatureKind
    spots: tuple[Spot, ...]
    cells: tuple[Cell, ...]
    """Its tiles, each once. For a cloister: its own, then its neighbors."""
    pennants: int
    inn: bool
    cathedral: bool
    cities: tuple[int, ...]
    """All that a farm borders, complete or not, as ascending indexes into the view's `features`."""
    meeples: tuple[Meeple, ...]
    owners: tuple[int, ...]
    """The seats that have the most meeples here, and that it would pay."""
    open_ends: int
    """Its sides or half-edges that face an empty cell. For a cloister: the empty cells around."""
    is_complete: bool
    """A farm never is."""
    worth: int
    """What it pays as it stands: in full if it is complete, else as at the end of the game."""


@dataclass(frozen=True, slots=True)
class Supply(values.Value):
    """The meeples that a player has in hand. Only the expansion has a large one."""

    small: int
    large: int


@dataclass(frozen=True, slots=True)
class TileCount(values.Value):
    """How many copies of a tile."""

    tile: str
    count: int


@dataclass(frozen=True, slots=True)
class View(values.View):
    """The whole table."""

    phase: Phase
    active: int
    """The seat whose turn it is, also while its tile is drawn."""
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    drawn: str | None
    """The tile to be placed."""
    tiles: tuple[PlacedTile, ...]
    """In the order laid."""
    cells: tuple[Cell, ...]
    """Every cell that holds or touches a tile, in the order that action ids number them."""
    features: tuple[Feature, ...]
    """In the order in which their first parts were laid. It has farms even without farmers."""
    meeples: tuple[Meeple, ...]
    supplies: tuple[Supply, ...]
    remaining: tuple[TileCount, ...]
    discarded: tuple[TileCount, ...]
