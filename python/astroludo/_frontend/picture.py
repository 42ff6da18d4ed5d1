"""A picture as layers, and the frame that every game's picture has."""

import operator
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeAlias, TypeVar

from astroludo._frontend import svg
from astroludo._frontend.svg import CARD, DIM, INK, LAST, SPACE, Point
from astroludo.errors import SetupError

ViewT = TypeVar("ViewT")
EventT = TypeVar("EventT")
MoveT = TypeVar("MoveT")

Layer: TypeAlias = tuple[str, ...]
"""Fragments that join into well-formed markup. The replay page stores each fragment once."""

MARGIN = 14
HEADER = 48
FOOTER = 52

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
        width = self.width if width is None else operator.index(width)
        if width < 1:
            raise SetupError(f"width must be at least 1, not {width}")
        return svg.element(
            "svg",
            *map("".join, self.layers),
            **ROOT_ATTRIBUTES,
            viewBox=f"0 0 {self.width} {self.height}",
            width=width,
            height=width * self.height / self.width,
            style="max-width:100%;height:auto",
            aria_label=self.description,
        )


class Painter(ABC, Generic[ViewT, EventT, MoveT]):
    """Draws one game."""

    colors: Sequence[str]
    """Each seat's color, as `#rrggbb`."""

    @abstractmethod
    def draw(self, view: ViewT, events: Sequence[EventT], moves: Sequence[MoveT]) -> Picture:
        """The view, with the last move among all `events` so far, and marks for `moves`."""


def framed(width: int, height: int, status: str, caption: str, *layers: Layer) -> Picture:
    """Puts `layers` on a background, with `status` above them and `caption` below."""
    words = (_status(status, width), _caption(caption, width, height))
    return Picture(width, height, status, (_background(width, height), *layers, *words))


@lru_cache(maxsize=16)
def _background(width: int, height: int) -> Layer:
    return (svg.box((0, 0), width, height, SPACE, rx=12),)


@lru_cache(maxsize=256)
def _status(text: str, width: int) -> Layer:
    return (paragraph((MARGIN + 4, HEADER / 2 + 2), text, width - 2 * MARGIN, 1, 17, INK),)


@lru_cache(maxsize=16)
def _caption(text: str, width: int, height: int) -> Layer:
    return (paragraph((MARGIN + 4, height - FOOTER + 16), text, width - 2 * MARGIN, 2, 14, LAST),)


def paragraph(
    start: Point, text: str, width: float, lines: int, size: float = 12, fill: str = DIM
) -> str:
    """Text that is wrapped, and cut short, to fit. Fonts vary, so the width is an estimate."""
    columns = int(width / (0.59 * size))
    fits = [text] * bool(text) if len(text) <= columns else None
    rows = fits or textwrap.wrap(text, columns, max_lines=lines, placeholder=" …")
    x, y = start
    return "".join(
        svg.label((x, y + 1.3 * size * index), row, size, fill, None)
        for index, row in enumerate(rows)
    )


@lru_cache(maxsize=256)
def seat_card(
    top: int, size: tuple[int, int], icon: str, name: str, score: int, active: bool, won: bool
) -> str:
    """The box of one player, with a name and score in its first 40 pixels."""
    width, height = size
    rim = LAST if won else INK if active else None
    return svg.at(
        (MARGIN, top),
        svg.box((0, 0), width, height, CARD, rx=8, stroke=rim, stroke_width=rim and 1.5),
        svg.at((24, 23), icon),
        svg.label((48, 22), name, 15, INK, None, bold=True),
        svg.at((width - 68, 21), svg.path(svg.polygon(5, 10, 4.5), LAST)) if won else "",
        svg.label((width - 12, 22), score, 22, INK, "end", bold=True),
    )


def legend(top: float, width: float, entries: Sequence[tuple[str, str]]) -> str:
    """Icons and what they mean, in two columns."""
    return "".join(
        svg.at(
            (MARGIN + 16 + index % 2 * width / 2, top + 14 + index // 2 * 29),
            icon,
            svg.label((19, 0), meaning, 12, DIM, None),
        )
        for index, (icon, meaning) in enumerate(entries)
    )


def latest(events: Sequence[EventT], kind: type) -> Sequence[EventT]:
    """The events from the last one of `kind` on, or none."""
    for index in range(len(events) - 1, -1, -1):
        if isinstance(events[index], kind):
            return events[index:]
    return ()
