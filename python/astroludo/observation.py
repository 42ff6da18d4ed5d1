"""The layout of observations."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from astroludo.errors import SetupError
from astroludo.values import Value

_Column: TypeAlias = tuple[str, float, float, tuple[str, str] | None]
_Scalar = TypeVar("_Scalar", bound=np.generic)


class ColumnKind(StrEnum):
    """How a column's values are to be read."""

    NUMBER = auto()
    """An amount, such as a score or a coordinate."""
    FLAG = auto()
    """1 for yes, and 0 for no."""
    CATEGORY = auto()
    """A code for a thing, such as a kind of tile, and no amount. Embed it, or make it one-hot."""


@dataclass(frozen=True, slots=True)
class ObservationPart(Value):
    """One block of an observation: a vector, or a table stored row by row."""

    name: str
    """Its key in the result of `ObservationLayout.split`."""
    shape: tuple[int, ...]
    """`(columns,)` for a vector, and `(rows, columns)` for a table."""
    offset: int
    """The index of its first value in the flat observation."""
    columns: tuple[str, ...] = field(repr=False)
    """The name of each column."""
    low: tuple[float, ...] = field(default=(), repr=False, compare=False)
    """By column: no value is below this."""
    high: tuple[float, ...] = field(default=(), repr=False, compare=False)
    """By column: no value is above this."""
    description: str = field(default="", repr=False, compare=False)
    """What the part and its rows are. Empty in layout 1."""
    kinds: tuple[ColumnKind, ...] = field(default=(), repr=False, compare=False)
    """By column: how to read it. Empty in layout 1."""
    meanings: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """By column: what it holds, in words. Empty in layout 1."""

    @property
    def size(self) -> int:
        """The number of values."""
        return math.prod(self.shape)


@dataclass(frozen=True, slots=True)
class ObservationLayout(Value):
    """The names, shapes and bounds of the parts of an observation. `Game.layout` returns one.

    Examples:
        >>> import astroludo
        >>> game = astroludo.make("carcassonne")
        >>> layout = game.layout(2)
        >>> observation = game.new_state(seed=1).observation(0, layout=2)
        >>> column = layout.parts[0].columns.index("projected_lead")
        >>> int(layout.split(observation)["summary"][column])
        0
    """

    version: int
    """1 or 2. If a value's meaning ever changes, that makes a new version."""
    size: int
    """The number of values in an observation."""
    parts: tuple[ObservationPart, ...]
    """The parts, in the order in which they lie in the array."""

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type of an observation's values: float32 in layout 1, and int8 in layout 2."""
        return np.dtype(np.float32 if self.version == 1 else np.int8)

    @property
    def low(self) -> NDArray[Any]:
        """The lower bound of each value of an observation."""
        return self._for_each_value(lambda part: part.low)

    @property
    def high(self) -> NDArray[Any]:
        """The upper bound of each value of an observation. It is above `low`.

        Both bounds hold in every game from the usual start. Tied battles can raise a Star Wars
        score without limit, and the bounds allow for 1,000 of them.
        """
        return self._for_each_value(lambda part: part.high)

    def _for_each_value(
        self, by_column: Callable[[ObservationPart], Sequence[float]]
    ) -> NDArray[Any]:
        blocks = [np.broadcast_to(by_column(part), part.shape).ravel() for part in self.parts]
        return np.concatenate(blocks).astype(self.dtype)

    def split(self, observations: NDArray[_Scalar]) -> dict[str, NDArray[_Scalar]]:
        """Each part by name, as a view in its own shape. Leading axes, as of a batch, are kept."""
        self._check(observations)
        leading = observations.shape[:-1]
        return {
            part.name: observations[..., part.offset : part.offset + part.size].reshape(
                leading + part.shape
            )
            for part in self.parts
        }

    def normalize(self, observations: NDArray[Any]) -> NDArray[np.float32]:
        """Scales observations to floats from -1 to 1, for a network.

        Each value is divided by the larger magnitude of its two bounds, so 0 stays 0.
        """
        self._check(observations)
        scaled = np.multiply(observations, _scales(self, self._bounds()), dtype=np.float32)
        return np.asarray(scaled)

    def _bounds(self) -> tuple[tuple[float, ...], ...]:
        return tuple(bounds for part in self.parts for bounds in (part.low, part.high))

    def _check(self, observations: NDArray[Any]) -> None:
        if not hasattr(observations, "shape"):
            raise TypeError(f"observations must be an array, not {type(observations).__name__}")
        if observations.shape[-1:] != (self.size,):
            raise SetupError(f"an observation has {self.size} values, not {observations.shape}")

    @classmethod
    def _from_native(
        cls,
        version: int,
        blocks: Iterable[tuple[str, str, int | None, Sequence[_Column]]],
    ) -> Self:
        parts, offset = [], 0
        for name, about, rows, columns in blocks:
            shape = (len(columns),) if rows is None else (rows, len(columns))
            names, low, high, told = zip(*columns, strict=True)
            kinds = tuple(ColumnKind(it[0]) for it in told if it)
            meanings = tuple(it[1] for it in told if it)
            parts.append(
                ObservationPart(name, shape, offset, names, low, high, about, kinds, meanings)
            )
            offset += parts[-1].size
        return cls(version, offset, tuple(parts))


@lru_cache(maxsize=16)
def _scales(layout: ObservationLayout, _bounds: object) -> NDArray[np.float32]:
    """Layouts with other bounds compare equal, so those are part of the cache's key."""
    return np.asarray(1 / np.maximum(-layout.low, layout.high), np.float32)
