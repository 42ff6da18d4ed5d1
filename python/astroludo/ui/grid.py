"""The layout and the marks that pictures of games on a square grid share."""

import textwrap
from collections.abc import Iterable, Mapping
from itertools import chain

from astroludo.tabletop import Cell, cell_text
from astroludo.ui import svg
from astroludo.ui.controls import Click, Target, Turn
from astroludo.ui.picture import HEADER, MARGIN, Layer, Legend, Scene
from astroludo.ui.svg import DIM, LAST, LEGAL, Point

PANEL = 250
"""The width of the players' boxes."""

COORDINATES = svg.label((0, 0), "x,y", 13, DIM)
"""The legend's icon for the rulers."""

_LEFT = MARGIN + PANEL + 36
_TOP = HEADER + 22
_ROOM = (680, 620)
_SMALLEST_CELL, _LARGEST_CELL = 44, 92


def center(cell: Cell, offset: Point = (0, 0)) -> Point:
    """A point on the table, where a cell is 100 units wide."""
    return 100 * cell[0] + offset[0], 100 * cell[1] + offset[1]


class GridLayout:
    """Fits `cells` into the picture, which grows once they would be too small to read."""

    def __init__(self, cells: Iterable[Cell]) -> None:
        self._xs, self._ys = (range(min(it), max(it) + 1) for it in zip(*cells, strict=True))
        columns, rows = len(self._xs), len(self._ys)
        fit = min(_ROOM[0] // columns, _ROOM[1] // rows)
        self._cell = cell = max(_SMALLEST_CELL, min(_LARGEST_CELL, fit))
        width, height = max(_ROOM[0], columns * cell), max(_ROOM[1], rows * cell)
        self.width, self.height = _LEFT + width + MARGIN, _TOP + height
        self._left = _LEFT + (width - columns * cell) // 2
        self._top = _TOP + (height - rows * cell) // 2

    def layer(self, fragments: Iterable[str]) -> Layer:
        """Puts what was drawn in the table's units in its place."""
        x = self._left + (0.5 - self._xs[0]) * self._cell
        y = self._top + (0.5 - self._ys[0]) * self._cell
        change = svg.transform((x, y), self._cell / 100)
        return (svg.opening("g", transform=change), *fragments, "</g>")

    def grid(self) -> Layer:
        """Faint lines between the cells, and their coordinates."""
        return self._grid(self._cell, self._left, self._top, 1)

    def _grid(self, cell: int, left: float, top: float, zoom: float) -> Layer:
        columns, rows = len(self._xs), len(self._ys)
        lines = [f"M{left + i * cell} {top}v{rows * cell}" for i in range(columns + 1)]
        lines += [f"M{left} {top + i * cell}h{columns * cell}" for i in range(rows + 1)]
        places: list[tuple[Point, int]]
        places = [((left + (i + 0.5) * cell, top - 12 * zoom), x) for i, x in enumerate(self._xs)]
        places += [((left - 15 * zoom, top + (i + 0.5) * cell), y) for i, y in enumerate(self._ys)]
        return (
            svg.stroke("".join(lines), "#182040", zoom),
            *(svg.label(point, coordinate, 13 * zoom, DIM) for point, coordinate in places),
        )

    def scene(self, layers: Iterable[Iterable[str]], legend: Legend) -> Scene:
        """The grid and `layers`, all in the table's units."""
        left, top = center((self._xs[0], self._ys[0]), (-50, -50))
        box = (left - 50, top - 45, 100 * len(self._xs) + 70, 100 * len(self._ys) + 65)
        return Scene(box, tuple(chain(self._grid(100, left, top, 1.6), *layers)), legend)


def last_cell(cell: Cell) -> str:
    """The frame around the piece that was laid last."""
    return svg.box(center(cell, (-50, -50)), 100, 100, "none", rx=6, stroke=LAST, stroke_width=5)


def open_cells(notes: Mapping[Cell, Iterable[str]]) -> Iterable[str]:
    """Marks the cells where a piece may go, each with up to four short notes."""
    for cell, texts in notes.items():
        words = sorted(set(texts), key=lambda word: (len(word), word))
        rows = textwrap.wrap(" ".join(words), 6)
        yield svg.at(
            center(cell),
            svg.box((-45, -45), 90, 90, LEGAL, fill_opacity=0.1, rx=10, **_dashes(2.5)),
            *(
                svg.label((0, 26 * index - 13 * (len(rows) - 1)), row, 23, LEGAL)
                for index, row in enumerate(rows)
            ),
        )


def open_cell_icon(note: str) -> str:
    """The legend's icon for `open_cells`."""
    frame = svg.box((-45, -45), 90, 90, LEGAL, fill_opacity=0.1, rx=10, **_dashes(4))
    return svg.at((0, 0), frame, scale=0.28) + svg.label((0, 0), note, 11, LEGAL)


def open_spot(point: Point, radius: float) -> str:
    """Marks a place where a meeple or ship may go."""
    return svg.circle(point, radius, LEGAL, fill_opacity=0.25, **_dashes(4))


def placement(cell: Cell, rotation: int, face: str) -> list[Click]:
    """The clicks that lay a piece, which looks like `face` once it is turned."""
    mark = svg.box((-44, -44), 88, 88, LEGAL, fill_opacity=0.1, rx=10, **_dashes(2.5))
    target = Target(f"Cell {cell_text(cell)}", center(cell), 50, mark, is_square=True)
    return [target, Turn(f"{rotation}°", face)]


def _dashes(width: float) -> dict[str, str | float]:
    return {"stroke": LEGAL, "stroke_width": width, "stroke_dasharray": "8 5"}
