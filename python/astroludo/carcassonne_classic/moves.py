"""The steps of a game. `str(move)` is the notation."""

from dataclasses import dataclass
from typing import TypeAlias

from astroludo import values
from astroludo.carcassonne_classic.components import Edge, FeatureKind
from astroludo.tabletop import Cell


@dataclass(frozen=True, slots=True)
class Draw(values.Move):
    """Chance: a tile is drawn from the pile."""

    tile: str
    """The tile's name."""


@dataclass(frozen=True, slots=True)
class Place(values.Move):
    """Lay the drawn tile."""

    cell: Cell
    """Where it goes, as `(x, y)`. x grows east and y south."""
    rotation: int
    """How far it is turned clockwise: 0, 90, 180 or 270 degrees."""


@dataclass(frozen=True, slots=True)
class Deploy(values.Move):
    """Put a meeple on a feature of the tile just laid (K5).

    Examples:
        >>> from astroludo.carcassonne_classic import Deploy, Edge, FeatureKind
        >>> str(Deploy(FeatureKind.CITY, Edge.N, large=True))
        'deploy large city N'
        >>> str(Deploy(FeatureKind.CLOISTER))
        'deploy cloister'
    """

    kind: FeatureKind
    """The kind of feature."""
    edge: Edge | None = None
    """An edge that it touches, as the tile lies.

    That is a side for a road or city, a half-edge or `inner` for a farm, and `None` for a cloister.
    """
    large: bool = False
    """Whether to use the expansion's large meeple."""


@dataclass(frozen=True, slots=True)
class Pass(values.Move):
    """End the turn with no meeple deployed."""


Move: TypeAlias = Draw | Place | Deploy | Pass
"""Any decision or chance outcome. `str(move)` is its notation."""
