"""Square pieces laid out as text, under their coordinates."""

from collections.abc import Mapping
from typing import TypeAlias

from astroludo.tabletop import Cell

Block: TypeAlias = list[list[str]]
"""One piece: rows of characters."""


def grid_text(blocks: Mapping[Cell, Block]) -> str:
    """The blocks, which all have one size, with x above them and y to their left."""
    sample = next(iter(blocks.values()))
    height, width = len(sample), len(sample[0])
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*blocks, strict=True))
    empty = [[" " * width]] * height
    lines = [" " * 5 + "".join(f"{x:^{width}}" for x in xs)]
    for y in ys:
        for row in range(height):
            label = str(y) if row == (height - 1) // 2 else ""
            pieces = ("".join(blocks.get((x, y), empty)[row]) for x in xs)
            lines.append(f"{label:>4} {''.join(pieces)}")
    return "\n".join(line.rstrip() for line in lines)
