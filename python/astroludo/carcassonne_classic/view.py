"""A position as a front end or an evaluator asks about it. Nothing in this game is hidden."""

from dataclasses import dataclass
from enum import StrEnum, auto

from astroludo import values
from astroludo.carcassonne_classic.components import Edge, FeatureKind
from astroludo.tabletop import Cell


class Phase(StrEnum):
    """The kind of step that comes next."""

    DRAW = auto()
    """Chance draws the active player's tile."""
    PLACE = auto()
    """The active player lays the drawn tile."""
    DEPLOY = auto()
    """The active player deploys a meeple, or passes."""
    OVER = auto()
    """The game has ended."""


@dataclass(frozen=True, slots=True)
class PlacedTile(values.Value):
    """A tile on the table."""

    tile: str
    """The tile's name."""
    cell: Cell
    """Where it lies."""
    rotation: int
    """How far it is turned clockwise, in degrees."""


@dataclass(frozen=True, slots=True)
class Spot(values.Value):
    """One tile's part of a feature."""

    cell: Cell
    """Where the tile lies."""
    edge: Edge | None
    """The first edge that the part touches, clockwise from N or NNW, or `None` for a cloister."""


@dataclass(frozen=True, slots=True)
class Meeple(values.Value):
    """A meeple on the table."""

    seat: int
    """Its owner."""
    kind: FeatureKind
    """The kind of feature that it was put on."""
    cell: Cell
    """The tile that it stands on."""
    edge: Edge | None
    """The first edge that its part of the tile touches, or `None` on a cloister."""
    large: bool
    """Whether it is the expansion's large meeple."""


@dataclass(frozen=True, slots=True)
class Feature(values.Value):
    """A whole road, city, cloister or farm, across all its tiles."""

    kind: FeatureKind
    """Which of those it is."""
    spots: tuple[Spot, ...]
    """Its parts. A tile can have more than one."""
    cells: tuple[Cell, ...]
    """Its tiles, each once. For a cloister: its own, then its neighbors."""
    pennants: int
    """For a city, how many pennants it bears. Otherwise 0."""
    inn: bool
    """Whether it is a road with an inn."""
    cathedral: bool
    """Whether it is a city with a cathedral."""
    cities: tuple[int, ...]
    """For a farm, the cities that it borders, complete or not.

    They are ascending indexes into `View.features`.
    """
    meeples: tuple[Meeple, ...]
    """The meeples that stand on it."""
    owners: tuple[int, ...]
    """The seats that have the most meeples here, and that it would pay."""
    open_ends: int
    """How many of its sides or half-edges face an empty cell.

    For a cloister, how many of the eight cells around it are empty.
    """
    is_complete: bool
    """Whether it is finished (K6). A farm never is."""
    worth: int
    """What it pays as it stands: in full if it is complete, else as at the end of the game."""


@dataclass(frozen=True, slots=True)
class Supply(values.Value):
    """The meeples that a player has in hand, ready to deploy."""

    small: int
    """How many ordinary meeples."""
    large: int
    """1 if the expansion's large meeple is in hand, else 0."""


@dataclass(frozen=True, slots=True)
class TileCount(values.Value):
    """Some copies of one kind of tile."""

    tile: str
    """The tile's name."""
    count: int
    """How many, which is never 0."""


@dataclass(frozen=True, slots=True)
class View(values.View):
    """The whole table, from `State.view`. Nothing is hidden, so every viewer gets the same.

    Examples:
        >>> from astroludo import carcassonne_classic
        >>> state = carcassonne_classic.Game().new_state(manual_chance=True)
        >>> for step in ["draw u", "place 1,0 0", "deploy road W"]:
        ...     _ = state.play(step)
        >>> [road] = [it for it in state.view(0).features if it.meeples]
        >>> road.cells, road.owners, road.open_ends, road.worth
        (((0, 0), (1, 0)), (0,), 2, 2)
    """

    phase: Phase
    """The kind of step that comes next."""
    active: int
    """The seat whose turn it is, even while chance is to act."""
    scores: tuple[int, ...]
    """Each seat's points so far."""
    winners: tuple[int, ...]
    """The seats that won. It is empty until the game is over."""
    drawn: str | None
    """The name of the tile to be placed, or `None` outside the phase `place`."""
    tiles: tuple[PlacedTile, ...]
    """The tiles on the table, in the order laid."""
    cells: tuple[Cell, ...]
    """Every cell that holds or touches a tile. Action ids refer to a cell by its index here."""
    features: tuple[Feature, ...]
    """Every road, city, cloister and farm, in the order in which their first parts were laid.

    Farms are listed even with `farmers=False`.
    """
    meeples: tuple[Meeple, ...]
    """The meeples on the table."""
    supplies: tuple[Supply, ...]
    """Each seat's meeples in hand."""
    remaining: tuple[TileCount, ...]
    """The tiles in the pile, which is all that can still be drawn."""
    discarded: tuple[TileCount, ...]
    """The tiles that left the game because they fitted nowhere."""
