"""What the Hypothesis strategies in the games' `_testing` modules share."""

from collections.abc import Callable
from typing import Any, TypeAlias

from hypothesis import strategies as st

from astroludo._arguments import to_int
from astroludo.errors import SetupError

Choose: TypeAlias = Callable[[str, st.SearchStrategy[Any]], Any]
"""Gives an option's value, which it draws from the strategy unless the user has fixed it."""

_MAX_PIECES = 128
_MAX_KINDS = 12


def set_sizes(noun: str, floor: int, least: int, most: int) -> tuple[int, int]:
    """Checks the bounds of a set's size, of which the game needs at least `floor`."""
    least, most = to_int(least, f"min_{noun}"), to_int(most, f"max_{noun}")
    if not floor <= least <= most <= _MAX_PIECES:
        raise SetupError(
            f"min_{noun} and max_{noun} must be in order, from {floor} to {_MAX_PIECES},"
            f" not {least} and {most}"
        )
    return least, most


def draw_counts(draw: st.DrawFn, least: int, most: int) -> list[int]:
    """The copies of each kind: at least one, and `least` to `most` in all."""
    total = draw(st.integers(least, most))
    shares = draw(st.lists(st.integers(1, 4), min_size=1, max_size=min(total, _MAX_KINDS)))
    counts = [1 + (total - len(shares)) * share // sum(shares) for share in shares]
    counts[0] += total - sum(counts)
    return counts
