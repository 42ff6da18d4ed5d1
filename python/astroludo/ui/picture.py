"""A picture as layers, and the frame that every game's picture has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeAlias, TypeVar

from astroludo._arguments import to_int
from astroludo.errors import SetupError
from astroludo.ui import lettering, svg
from astroludo.ui.svg import CARD, DIM, INK, LAST, LINE, SPACE

ViewT = TypeVar("ViewT")
EventT = TypeVar("EventT")
MoveT = TypeVar("MoveT")

Layer: TypeAlias = tuple[str, ...]
"""Fragments that join into well-formed markup. The replay page stores each fragment once."""

Legend: TypeAlias = tuple[tuple[str, str], ...]
"""Icons, each about 26 pixels wide around the origin, and what they mean."""

MARGIN = 14
HEADER = 48

_CAPTION_SIZE = 14
_CAPTION_ROWS = 3
"""Always kept free, so that a replay seldom changes its scale."""
_LEGEND_COLUMNS = 4
_LEGEND_ROW = 28

ROOT_ATTRIBUTES = {
    "xmlns": "http://www.w3.org/2000/svg",
    "role": "img",
    "font-family": "Helvetica,Arial,sans-serif",
    "stroke-linejoin": "round",
}


@dataclass(frozen=True, slots=True)
class Picture:
    """Layers from the bottom up. All pictures of one game have the same number of them."""

    width: int
    height: int
    description: str
    layers: tuple[Layer, ...]

    def to_svg(self, width: int | None = None) -> str:
        """A whole SVG document, `width` pixels wide."""
        width = self.width if width is None else to_int(width, "width")
        if width < 1:
            raise SetupError(f"width must be at least 1, not {width}")
        return svg.element(
            "svg",
            *map("".join, self.layers),
            **ROOT_ATTRIBUTES,
            viewBox=f"0 0 {self.width} {self.height}",
            width=width,
            height=width * self.height / self.width,
            # To a browser this is `height:auto`, which CairoSVG would take for a height of 0.
            style="max-width:100%;block-size:auto",
            aria_label=self.description,
        )


@dataclass(frozen=True, slots=True)
class Scene:
    """The board alone, for a page that pans and zooms. A place keeps its point all game long."""

    box: tuple[float, float, float, float]
    """The left, top, width and height of what is drawn."""
    parts: tuple[str, ...]
    """From the bottom up, each well-formed by itself. The page redraws only those that are new."""
    legend: Legend = ()


class Painter(ABC, Generic[ViewT, EventT, MoveT]):
    """Draws one game."""

    colors: Sequence[str]
    """Each seat's color, as `#rrggbb`."""

    @abstractmethod
    def draw(self, view: ViewT, events: Sequence[EventT], moves: Sequence[MoveT]) -> Picture:
        """The view, with the last move among all `events` so far, and marks for `moves`.

        Read `events` from the end, and no further than needed: they are fetched on demand.
        """

    def scene(self, view: ViewT, events: Sequence[EventT]) -> Scene:
        """The board with the last move. By default it is the whole picture."""
        whole = self.draw(view, events, ())
        return Scene((0, 0, whole.width, whole.height), tuple(map("".join, whole.layers)))


def framed(
    width: int, height: int, status: str, caption: str, legend: Legend, *layers: Layer
) -> Picture:
    """Puts `status` above `layers`, which end at `height`, and `caption` and `legend` below."""
    told, legend_top = _caption(caption, width, height)
    key, key_height = _legend(legend, width)
    bottom = legend_top + key_height
    below = (svg.opening("g", transform=svg.transform((MARGIN, legend_top))), key, "</g>")
    stack = (_background(width, bottom), *layers, _status(status, width), told, below)
    return Picture(width, bottom, status, stack)


@lru_cache(maxsize=16)
def _background(width: int, height: int) -> Layer:
    return (svg.box((0, 0), width, height, SPACE, rx=12),)


@lru_cache(maxsize=256)
def _status(text: str, width: int) -> Layer:
    return (lettering.line((MARGIN + 4, HEADER / 2 + 2), text, width - 2 * MARGIN, 17, INK),)


@lru_cache(maxsize=16)
def _caption(text: str, width: int, top: int) -> tuple[Layer, int]:
    """The whole caption, and where it ends."""
    rows = lettering.wrapped(text, width - 2 * MARGIN, _CAPTION_SIZE)
    height = lettering.LINE_SPACING * _CAPTION_SIZE * max(len(rows), _CAPTION_ROWS)
    told = lettering.column((MARGIN + 4, top + 16), rows, _CAPTION_SIZE, LAST)
    return (told,), top + 12 + round(height)


@lru_cache(maxsize=16)
def _legend(entries: Legend, width: int) -> tuple[str, int]:
    """The legend below a rule, and its height."""
    step = (width - 2 * MARGIN) // _LEGEND_COLUMNS
    drawn, bottom = [svg.stroke(f"M0 0h{width - 2 * MARGIN}", LINE, 1)], 0
    for index, (icon, meaning) in enumerate(entries):
        row, column = divmod(index, _LEGEND_COLUMNS)
        y = 22 + _LEGEND_ROW * row
        words = lettering.line((20, 0), meaning, step - 36, 12, DIM)
        drawn.append(svg.at((16 + step * column, y), icon, words))
        bottom = y + 22
    return "".join(drawn), bottom


def scaled(*entries: tuple[str, float, str]) -> Legend:
    """A legend from artwork, the scale that makes an icon of it, and its meaning."""
    return tuple((svg.at((0, 0), art, scale=scale), meaning) for art, scale, meaning in entries)


@lru_cache(maxsize=256)
def seat_card(
    top: int, size: tuple[int, int], icon: str, name: str, score: int, active: bool, won: bool
) -> str:
    """The box of one player, with a name and score in its first 40 pixels."""
    width, height = size
    rim = LAST if won else INK if active else None
    # A word, since every simple shape means something in one of the games.
    word = svg.label((0, 0), "winner" if won else "turn", 12, SPACE, bold=True)
    return svg.at(
        (MARGIN, top),
        svg.box((0, 0), width, height, CARD, rx=8, stroke=rim, stroke_width=rim and 1.5),
        svg.at((24, 23), icon),
        svg.label((46, 22), name, 15, INK, None, bold=True),
        svg.at((width - 108, 22), svg.box((-27, -9), 54, 18, rim, rx=9), word) if rim else "",
        svg.label((width - 31, 22), score, 22, INK, "end", bold=True),
        svg.label((width - 28, 26), "pts", 11, DIM, None),
    )


def latest(events: Sequence[EventT], kind: type) -> Sequence[EventT]:
    """The events from the last one of `kind` on, or none."""
    for index in range(len(events) - 1, -1, -1):
        if isinstance(events[index], kind):
            return events[index:]
    return ()
