"""The clicks and chips of a game of tiles and meeples."""

from collections.abc import Callable, Iterable, Iterator

from astroludo.tabletop import Cell
from astroludo.ui import grid, svg
from astroludo.ui.controls import Button, Chip, Click, Row, Target, icon, ring
from astroludo.ui.svg import LEGAL, Point
from astroludo.ui.tiles.picture import meeple

NO_MEEPLE = Button("No meeple", rank=1, is_main=True)


def prompt(phase: str) -> str:
    """What to click in the phase `place` or `deploy`."""
    return "Pick a marked cell for the tile." if phase == "place" else "Pick a ring for a meeple."


def deployment(label: str, point: Point, color: str, large: bool, figure: str) -> list[Click]:
    """The size of the meeple, and then the spot where `figure` would stand."""
    size = Button(
        "Large meeple" if large else "Meeple",
        icon=meeple_icon(color, large),
        rank=large - 1,
        is_preselected=True,
    )
    return [size, Target(label, point, 14, ring(10), ghost=svg.at((0, 0), figure, scale=1.2))]


def meeple_icon(color: str, large: bool = False, seat: int | None = None) -> str:
    """A meeple for a button or a player's box."""
    return icon(meeple(color, large, seat), 46 if seat is None else 38)


def in_hand(color: str, small: int, large: int) -> Row:
    """The meeples that a player has left."""
    sizes = [True] * large + [False] * small
    chips = [Chip("", meeple_icon(color, it), f"{'large ' * it}meeple in hand") for it in sizes]
    return Row("" if chips else "No meeple in hand", chips)


def drawn(name: str | None, face: Callable[[str, int], str]) -> Iterator[Row]:
    """The tile that is to be placed, if there is one."""
    if name is not None:
        yield Row("", [_tile(name, face)])


def pile(remaining: Iterable[tuple[str, int]], face: Callable[[str, int], str]) -> Row:
    """The tiles that are still to come, which any player may count."""
    counts = list(remaining)
    chips = [_tile(name, face, count) for name, count in counts]
    return Row(f"Tiles left: {sum(count for _, count in counts)}", chips)


def _tile(name: str, face: Callable[[str, int], str], text: object = "") -> Chip:
    return Chip(text, icon(face(name, 0), 100), f"tile {name}", is_large=True)


def extent(cells: Iterable[Cell]) -> str:
    """Lights up the tiles of a feature."""
    squares = (svg.box(grid.center(it, (-50, -50)), 100, 100, LEGAL) for it in cells)
    return svg.element("g", *squares, opacity=0.22)
