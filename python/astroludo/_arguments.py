"""Checks and conversions of arguments, NumPy's included, whose errors name the argument."""

import math
import operator
from collections.abc import Iterable
from typing import SupportsFloat, SupportsIndex, TypeVar

from astroludo.errors import SetupError

_Item = TypeVar("_Item")


def require(value: object, kind: type, name: str) -> None:
    """Raises `TypeError` unless the argument called `name` is a `kind`."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")


def to_int(value: SupportsIndex, name: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None


def to_seed(value: SupportsIndex) -> int:
    seed = to_int(value, "seed")
    if not 0 <= seed < 2**64:
        raise SetupError(f"seed must be 0 to 2**64 - 1, not {seed}")
    return seed


def to_float(value: SupportsFloat, name: str) -> float:
    try:
        # Unlike `float`, this does not read text.
        return math.ldexp(value, 0)
    except TypeError:
        raise TypeError(f"{name} must be a number, not {type(value).__name__}") from None
    except OverflowError:
        raise SetupError(f"{name} is too large") from None


def to_tuple(values: Iterable[_Item], name: str) -> tuple[_Item, ...]:
    """A string is refused, since nobody means its letters."""
    try:
        items = None if isinstance(values, str) else iter(values)
    except TypeError:
        items = None
    if items is None:
        raise TypeError(f"{name} must be a list, not {type(values).__name__}")
    return tuple(items)


def check_function(value: object, name: str) -> None:
    if not callable(value):
        raise TypeError(f"{name} must be a function, not {type(value).__name__}")
