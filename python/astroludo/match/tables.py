"""Results as text for a terminal, and as CSV for a spreadsheet."""

import csv
import io
import math
import unicodedata
from collections.abc import Iterable, Mapping, Sequence


def printable(name: str) -> str:
    """`name` with each character that could steer a terminal written out."""
    return "".join(it if it.isprintable() else ascii(it)[1:-1] for it in name)


def finite(value: float) -> float | None:
    """Neither JSON nor a spreadsheet has an infinity."""
    return value if math.isfinite(value) else None


def to_text(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lines with the first column to the left, and the others to the right."""
    cells = [list(map(printable, row)) for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return ["  ".join([it[0].ljust(first), *map(str.rjust, it[1:], widths)]) for it in cells]


def to_csv(columns: Mapping[str, Iterable[object]]) -> str:
    """A header, and a row for each item of the columns."""
    text = io.StringIO()
    # With all text in quotes, a spreadsheet that splits at semicolons finds no new cell in it.
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for row in (columns, *zip(*columns.values(), strict=True)):
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue()


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    cell = printable(cell)
    is_formula = unicodedata.normalize("NFKC", cell).lstrip().startswith(tuple("=+-@"))
    return f"'{cell}" if is_formula else cell
