"""The layout of observations."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from astroludo.errors import SetupError
from astroludo.values import Value

_Column: TypeAlias = tuple[str, float, float]
_Scalar = TypeVar("_Scalar", bound=np.generic)


@dataclass(frozen=True, slots=True)
class ObservationPart(Value):
    """One block of an observation: a vector, or a table stored row by row."""

    name: str
    shape: tuple[int, ...]
    offset: int
    columns: tuple[str, ...] = field(repr=False)
    """What each place on the last axis holds."""
    low: tuple[float, ...] = field(default=(), repr=False, compare=False)
    """By column: no value is below this."""
    high: tuple[float, ...] = field(default=(), repr=False, compare=False)
    """By column: no value is above this."""

    @property
    def size(self) -> int:
        """The number of values."""
        return math.prod(self.shape)


@dataclass(frozen=True, slots=True)
class ObservationLayout(Value):
    """The parts of an observation, in order. `version` rises if any value's meaning changes."""

    version: int
    size: int
    parts: tuple[ObservationPart, ...]

    @property
    def low(self) -> NDArray[np.float32]:
        """The lower bound of each value of an observation."""
        return self._for_each_value(lambda part: part.low)

    @property
    def high(self) -> NDArray[np.float32]:
        """The upper bound of each value of an observation. It is above `low`."""
        return self._for_each_value(lambda part: part.high)

    def _for_each_value(
        self, by_column: Callable[[ObservationPart], Sequence[float]]
    ) -> NDArray[np.float32]:
        blocks = [np.broadcast_to(by_column(part), part.shape).ravel() for part in self.parts]
        return np.concatenate(blocks, dtype=np.float32)

    def split(self, observations: NDArray[_Scalar]) -> dict[str, NDArray[_Scalar]]:
        """Each part in its shape, as a view. Leading axes, such as a batch's, are kept."""
        if not hasattr(observations, "shape"):
            raise TypeError(f"observations must be an array, not {type(observations).__name__}")
        if observations.shape[-1:] != (self.size,):
            raise SetupError(f"an observation has {self.size} values, not {observations.shape}")
        leading = observations.shape[:-1]
        return {
            part.name: observations[..., part.offset : part.offset + part.size].reshape(
                leading + part.shape
            )
            for part in self.parts
        }

    @classmethod
    def _from_native(
        cls,
        version: int,
        blocks: Iterable[tuple[str, int | None, Sequence[_Column]]],
    ) -> Self:
        parts, offset = [], 0
        for name, rows, columns in blocks:
            shape = (len(columns),) if rows is None else (rows, len(columns))
            names, low, high = zip(*columns, strict=True)
            parts.append(ObservationPart(name, shape, offset, names, low, high))
            offset += parts[-1].size
        return cls(version, offset, tuple(parts))
