"""The players' colors."""

from typing import NamedTuple


class SeatColor(NamedTuple):
    """One seat's color in words, in pictures and at the terminal."""

    name: str
    paint: str
    terminal: str


COLORS = (
    SeatColor("red", "#e5383b", "bright_red"),
    SeatColor("blue", "#2f7bff", "bright_blue"),
    SeatColor("yellow", "#ffd23f", "bright_yellow"),
    SeatColor("green", "#3dfc8f", "bright_green"),
    SeatColor("black", "#15151b", "bright_white"),
    SeatColor("pink", "#ff8fe0", "bright_magenta"),
)
