"""Writes observations.md from the games' own declarations: `python docs/observations.py`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import astroludo

PAGE = Path(__file__).with_suffix(".md")
INTRODUCTION = """\
# Observation layout 2

Every column of `game.layout(2)`, with the default options. [Observations](ai.md#observations)
says how to read them. `observations.py` writes this page.
"""
MOST_NAMES = 4
"""A longer run of like columns is shown by its ends."""


def part_lines(part: astroludo.ObservationPart) -> Iterator[str]:
    yield f"### `{part.name}`, {' by '.join(map(str, part.shape))}\n\n{part.description}\n"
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
        lines.append(f"## {name}\n\n{layout.size:,} bytes.\n")
        lines += (line for part in layout.parts for line in part_lines(part))
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
