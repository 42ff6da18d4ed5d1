"""The parts of a picture of tiles and meeples."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from astroludo.tabletop import Cell
from astroludo.ui import grid, lettering, picture, svg
from astroludo.ui.narration import Narrator, counted
from astroludo.ui.picture import MARGIN, Layer, Legend
from astroludo.ui.svg import DIM, INK, SPACE
from astroludo.ui.tiles.turning import ROTATIONS

SQUARE = "M-50-50H50V50H-50Z"
"""A tile's outline."""

_MEEPLE = "M-5-6a6.5 6.5 0 1 1 10 0l10 3v6l-6 1 4 12h-9l-4-4-4 4h-9l4-12-6-1v-6z"
_OPEN_CELL = ((grid.open_cell_icon("90°"), "tile fits, turned 90° clockwise"),)
_OPEN_SPOT = picture.scaled((grid.open_spot((0, 0), 17), 0.6, "a meeple may go here"))


def meeple(color: str, large: bool, seat: int | None = None) -> str:
    """A meeple. A large one also has a second outline, which shows where no small one is near."""
    figure = svg.piece(_MEEPLE, color, seat, (0, 3))
    if not large:
        return figure
    outlines = svg.stroke(_MEEPLE, INK, 7) + svg.stroke(_MEEPLE, SPACE, 4.6)
    return svg.at((0, 0), outlines, figure, scale=1.15)


def in_hand(y: int, color: str, small: int, large: int) -> Iterator[str]:
    """The row of a player's box that shows the meeples in hand."""
    sizes = [True] * large + [False] * small
    yield svg.label((MARGIN + 12, y), "In hand" if sizes else "No meeple in hand", 12, DIM, None)
    for index, is_large in enumerate(sizes):
        yield svg.at((MARGIN + 78 + 21 * index, y), meeple(color, is_large), scale=0.52)


def pile(
    top: int, left: int, gone: int, drawn: str | None, face: Callable[[str, int], str]
) -> Layer:
    """How many tiles are left, and the `face` of the drawn one in each rotation."""
    count = f"{counted(left, 'tile')} left" + (f", {gone} discarded" if gone else "")
    shown = [svg.label((MARGIN + 4, top + 12), count, 13, DIM, None)]
    if drawn is not None:
        shown.append(lettering.line((MARGIN + 4, top + 34), drawn, grid.PANEL - 4, 14, INK))
        for index, rotation in enumerate(ROTATIONS):
            x = MARGIN + 30 + 63 * index
            shown.append(svg.at((x, top + 77), face(drawn, rotation), scale=0.56))
            shown.append(svg.label((x, top + 117), f"{rotation}°", 12, DIM))
    return tuple(shown)


def placements(places: Iterable[tuple[Cell, int]]) -> Iterable[str]:
    """Marks each cell where the tile fits with the rotations in which it does."""
    rotations: dict[Cell, list[str]] = defaultdict(list)
    for cell, rotation in places:
        rotations[cell].append(f"{rotation}°")
    return grid.open_cells(rotations)


def moves_legend(places: bool, deploys: bool) -> Legend:
    """Explains the marks of the legal moves that are shown."""
    return _OPEN_CELL * places + _OPEN_SPOT * deploys


def summed_up(
    title: str, payments: Iterable[tuple[Sequence[int], int]], narrator: Narrator[Any]
) -> list[str]:
    """A sentence, if there are any payments, with the points in all that went to the same seats."""
    totals = Counter[tuple[int, ...]]()
    for seats, points in payments:
        totals[tuple(seats)] += points
    sums = [f"{totals[seats]} to {narrator.who(seats)}" for seats in sorted(totals)]
    return [f"Points for {title}: {', '.join(sums)}."] * bool(sums)
