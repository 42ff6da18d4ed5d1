"""Writes observations.md from the games' own declarations: `python docs/observations.py`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import astroludo

PAGE = Path(__file__).with_suffix(".md")
INTRODUCTION = """\
# Observation layout 2

Every column of each game's `game.layout(2)`, with the default options.
[Observations](ai.md#observations) shows how to get and use one. `observations.py` writes this page
from the games' own declarations.

An observation is a flat array that splits into *parts*. Each part below is a vector, or a table
that is stored row by row. The *observer* is the seat whose observation it is.

| Term | Meaning |
| --- | --- |
| number | An amount |
| flag | 1 for yes and 0 for no |
| category | A number that names something, such as a kind of tile. Embed it, or make it one-hot |
| capped | Values beyond the column's range are stored as the nearest end of it |
| `_high`, `_low` | Two columns for one large value, which is 128 times the first plus the second |
| `a` ... `z` (26) | So many columns of the same kind, given by the first and the last |
"""
MOST_NAMES = 4
"""A longer run of like columns is shown by its ends."""


def part_lines(part: astroludo.ObservationPart) -> Iterator[str]:
    *rows, width = part.shape
    shape = f"Its shape is {rows[0]} by {width}." if rows else f"Its length is {width}."
    yield f"### `{part.name}`\n\n{part.description}. {shape}\n"
    yield "| Columns | Kind | Values | Meaning |\n| --- | --- | --- | --- |"
    columns = zip(part.columns, part.kinds, part.meanings, part.low, part.high, strict=True)
    for (kind, meaning), alike in groupby(columns, lambda column: column[1:3]):
        names, _, _, lows, highs = zip(*alike, strict=True)
        shown = ", ".join(f"`{name}`" for name in names)
        if len(names) > MOST_NAMES:
            shown = f"`{names[0]}` ... `{names[-1]}` ({len(names)})"
        yield f"| {shown} | {kind} | {min(lows):g} to {max(highs):g} | {meaning} |"
    yield ""


def page() -> str:
    lines = [INTRODUCTION]
    for name in astroludo.GAMES:
        layout = astroludo.make(name).layout(2)
        lines.append(f"## {name}\n\nAn observation has {layout.size:,} bytes.\n")
        lines += (line for part in layout.parts for line in part_lines(part))
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
