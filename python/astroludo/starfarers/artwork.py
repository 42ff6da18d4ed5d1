"""Planets, discs and pieces, drawn around the origin."""

from functools import cache

from astroludo._frontend import svg
from astroludo._frontend.svg import INK, SPACE
from astroludo.starfarers.components import Disc, Hazard, Numbers, Obstacle, Resource, ShipKind

SEAT_COLORS = ("#ffd23f", "#e5383b", "#f7f7f7", "#2f7bff")

_RESOURCES = {
    Resource.ORE: (svg.outline((-8, 6), (-3, -7), (1, 0), (4, -3), (8, 6)), "#e2725b"),
    Resource.FUEL: ("M0-8Q6-1 6 2A6 6 0 0 1-6 2Q-6-1 0-8z", "#f2a541"),
    Resource.CARBON: (svg.polygon(4, 8), "#6bb6e8"),
    Resource.FOOD: ("M-7 7Q-9-7 7-7Q9 7-7 7z", "#6cc47a"),
    Resource.GOODS: (svg.polygon(4, 8.5, turn=45), "#b98be8"),
}
_COLONY = "M-11 9V0A11 11 0 0 1 11 0V9z"
_SPACEPORT = svg.polygon(8, 16, 11.5)
_SHIPS = {
    ShipKind.COLONY_SHIP: "M0-18Q9-10 8 4l6 6v4l-9-3h-10l-9 3v-4l6-6Q-9-10 0-18z",
    ShipKind.TRADE_SHIP: "M0-13L16 2V12L8 8H-8L-16 12V2z",
}


@cache
def resource_icon(resource: Resource) -> str:
    """A resource's shape in its color."""
    return svg.path(*_RESOURCES[resource])


@cache
def planet(resource: Resource, disc: Disc | None) -> str:
    """A planet, with its resource's shape above its disc."""
    shape, color = _RESOURCES[resource]
    return (
        svg.circle((0, 0), 23, color)
        + svg.at((0, -14), svg.path(shape, SPACE), scale=0.72)
        + svg.at((0, 6), token(disc))
    )


def token(disc: Disc | None) -> str:
    """A disc: round for numbers, spiked for a pirate base, six-sided for ice."""
    match disc:
        case Numbers(numbers):
            width, size = (24, 15) if len(numbers) == 1 else (31, 12)
            ink = "#c1121f" if {6, 8} & set(numbers) else SPACE
            face = svg.box((-width / 2, -11), width, 22, "#fff6e0", rx=11)
            return face + svg.label((0, 0), disc, size, ink, bold=True)
        case Obstacle(Hazard.PIRATE, strength):
            face = svg.path(svg.polygon(10, 15, 10), "#120a10", stroke="#ff4d6d", stroke_width=1.5)
            return face + svg.label((0, 0), strength, 14, bold=True)
        case Obstacle(_, strength):
            face = svg.path(
                svg.polygon(6, 14, turn=30), "#c9f4ff", stroke="#146c94", stroke_width=2
            )
            return face + svg.label((0, 0), strength, 14, "#0b4f6c", bold=True)
        case None:
            return svg.circle((0, 0), 11, "#2a3358") + svg.label((0, 0), "?", 14, bold=True)


@cache
def colony(seat: int) -> str:
    """A dome."""
    return svg.piece(_COLONY, SEAT_COLORS[seat], seat)


@cache
def spaceport(seat: int) -> str:
    """A star."""
    return svg.piece(_SPACEPORT, SEAT_COLORS[seat], seat)


@cache
def ship(kind: ShipKind, seat: int) -> str:
    """A rocket for a colony ship, and a broad wing for a trade ship."""
    return svg.piece(_SHIPS[kind], SEAT_COLORS[seat], seat)


def station(seat: int) -> str:
    """A small square."""
    return svg.at((0, 0), svg.piece("M-9-9H9V9H-9z", SEAT_COLORS[seat], seat), scale=0.8)


def marker(seat: int) -> str:
    """The friendship marker, as a heart."""
    heart = "M0 13L-11 1A7 7 0 0 1 0-8A7 7 0 0 1 11 1z"
    return svg.piece(heart, SEAT_COLORS[seat], seat)


SITE = svg.circle((0, 0), 5, SPACE, stroke=INK, stroke_width=1.5)
CLOSED = svg.stroke("M-5-5L5 5M-5 5L5-5", "#ff8fa3", 3)
DOCK = svg.circle((0, 0), 9, SPACE, stroke=INK, stroke_width=2) + svg.circle((0, 0), 3.5, INK)
GROUNDED = svg.stroke("M-13 13L13-13", "#ff4d6d", 3, opacity=0.85)


@cache
def berth(seat: int) -> str:
    """A spaceport's site, where its ships are built."""
    return svg.path(svg.polygon(4, 6), SPACE, stroke=SEAT_COLORS[seat], stroke_width=2)
