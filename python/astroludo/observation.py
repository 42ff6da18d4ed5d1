"""The layout of observations."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from astroludo.errors import SetupError
from astroludo.values import Value

_Scalar = TypeVar("_Scalar", bound=np.generic)


@dataclass(frozen=True, slots=True)
class ObservationPart(Value):
    """One block of an observation: a vector, or a table stored row by row."""

    name: str
    shape: tuple[int, ...]
    offset: int
    columns: tuple[str, ...] = field(repr=False)
    """What each place on the last axis holds."""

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

    def split(self, observations: NDArray[_Scalar]) -> dict[str, NDArray[_Scalar]]:
        """Each part in its shape, as a view. Leading axes, such as a batch's, are kept."""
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
        cls, version: int, blocks: Iterable[tuple[str, int | None, Sequence[str]]]
    ) -> Self:
        parts, offset = [], 0
        for name, rows, columns in blocks:
            shape = (len(columns),) if rows is None else (rows, len(columns))
            parts.append(ObservationPart(name, shape, offset, tuple(columns)))
            offset += parts[-1].size
        return cls(version, offset, tuple(parts))
