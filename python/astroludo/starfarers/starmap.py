"""The layers of the picture that make up the map."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from astroludo._frontend import svg
from astroludo._frontend.picture import HEADER, Layer
from astroludo._frontend.svg import DIM, INK, LAST, LEGAL, SPACE, Point
from astroludo.starfarers import artwork, events, moves
from astroludo.starfarers.components import Board, Hex, Intersection, People, Slot
from astroludo.starfarers.narration import people_text
from astroludo.starfarers.view import Outpost, Planet, SectorView, Ship, ShipStatus, View

_ORIGIN = (420, HEADER + 60)
_STEP = (18, 29)
"""The pixels from one x to the next, and from one y to the next."""
_AROUND = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
_SYSTEM, _FACE_DOWN = "#222d57", "#3a3560"
_PEOPLES = dict(zip(People, ("#1f5c45", "#6b4e1e", "#1d5670", "#63305f"), strict=True))
_SHIP_MARKS = ((None, 0), (4, 45), (3, 0))
"""A circle, a square and a triangle, which pair each ship with the places that it can reach."""


def point(at: Intersection) -> Point:
    """Where an intersection is in the picture."""
    return _ORIGIN[0] + _STEP[0] * at[0], _ORIGIN[1] + _STEP[1] * at[1]


def _middle(hex_: Hex) -> Point:
    return point((3 * hex_[0], hex_[1]))


def _corners(hex_: Hex) -> list[Intersection]:
    return [(3 * hex_[0] + dx, hex_[1] + dy) for dx, dy in _AROUND]


def _area(hexes: Iterable[Hex]) -> str:
    return "".join(svg.outline(*map(point, _corners(hex_))) for hex_ in hexes)


def _sector(hexes: Sequence[Hex], color: str) -> str:
    """Three hexes as one tile, which covers the lanes between them."""
    shared = Counter(corner for hex_ in hexes for corner in _corners(hex_))
    ((center, _),) = shared.most_common(1)
    del shared[center]
    rim = sorted(shared, key=lambda at: math.atan2(at[1] - center[1], at[0] - center[0]))
    return svg.path(svg.outline(*map(point, rim)), color, stroke="#5b6aa5", stroke_width=1.5)


def _system(hexes: Sequence[Hex], sites: Sequence[Intersection]) -> str:
    return _sector(hexes, _SYSTEM) + "".join(svg.at(point(it), artwork.SITE) for it in sites)


class StarMap:
    """One board. Most steps change little of it, so layers are cached by what they show."""

    def __init__(self, board: Board, shows_stars: bool) -> None:
        self._board, self._shows_stars = board, shows_stars
        self._xs, self._ys = (sorted(set(it)) for it in zip(*board.intersections, strict=True))
        right, bottom = point((self._xs[-1], self._ys[-1]))
        self.right, self.bottom = int(right) + 34, int(bottom) + 34
        self._lanes = tuple(self._draw_lanes())
        self._sectors = lru_cache(maxsize=8)(self._draw_sectors)

    def layers(
        self, view: View, last: Sequence[events.Event], legal: Sequence[moves.Move]
    ) -> Iterator[Layer]:
        """From the lanes up to the marks for the legal moves."""
        yield self._lanes
        yield self._sectors(view.sectors, view.outposts, view.closed_sites)
        planets, rings = _planets(view.planets)
        yield planets
        yield rings.get(view.roll or 0, ())
        yield _last_move(tuple(last))
        for it in view.players:
            yield _pieces(it.seat, it.colonies, it.spaceports, it.spaceport_sites, it.ships)
        yield tuple(_legal(view, legal))

    def _draw_lanes(self) -> Iterator[str]:
        board = self._board
        yield svg.path(_area(board.hexes), "#111832", stroke="#3a487c", stroke_width=1.2)
        for x in self._xs:
            for y, shift in ((self._ys[0], -22), (self._ys[-1], 23)):
                px, py = point((x, y))
                yield svg.label((px + (2 if x % 3 == 2 else -2), py + shift), x, 11, DIM)
        for y in self._ys:
            row = [at for at in board.intersections if at[1] == y]
            # Rulers hug the board, which is wider at the home systems.
            for x, shift in ((min(-1, min(row)[0] - 1), -2), (max(31, max(row)[0] + 1), 2)):
                px, py = point((x, y))
                yield svg.label((px + shift, py), y, 11, DIM)
        for home in board.home_systems:
            yield _system(home.hexes, home.corners)

    def _draw_sectors(
        self,
        sectors: Sequence[SectorView],
        outposts: Sequence[Outpost],
        closed: Sequence[Intersection],
    ) -> Layer:
        drawn = []
        by_dock = {outpost.dock: outpost for outpost in outposts}
        for sector, slot in zip(sectors, self._board.slots, strict=True):
            if sector.tile is None:
                drawn.append(self._face_down(slot))
            elif sector.rotation is not None:
                drawn.append(_system(slot.hexes, slot.corners))
            elif slot.center in by_dock:
                drawn += _outpost(slot, by_dock[slot.center])
        cover = svg.circle((0, 0), 7, _SYSTEM)
        return (*drawn, *(svg.at(point(at), cover, artwork.CLOSED) for at in closed))

    def _face_down(self, slot: Slot) -> str:
        x, y = point(slot.center)
        star = svg.path(svg.polygon(5, 7, 3), DIM)
        count = slot.stars * self._shows_stars
        stars = (svg.at((x + 16 * i - 8 * (count - 1), y + 20), star) for i in range(count))
        mark = svg.label((x, y - 6), "?", 30, DIM, bold=True)
        return _sector(slot.hexes, _FACE_DOWN) + mark + "".join(stars)


def _outpost(slot: Slot, outpost: Outpost) -> Iterator[str]:
    yield svg.path(_area(slot.hexes), _PEOPLES[outpost.people], stroke="#7f8cc0", stroke_width=1.2)
    yield svg.at(point(slot.center), artwork.DOCK)
    name, marker, (x, y) = sorted(map(_middle, slot.hexes), key=lambda it: it[1])
    yield svg.label(name, people_text(outpost.people), 11, INK)
    if outpost.marker is not None:
        yield svg.at(marker, artwork.marker(outpost.marker))
    seats = [seat for seat, count in enumerate(outpost.stations) for _ in range(count)]
    for index, seat in enumerate(seats):
        row, column = divmod(index, 3)
        yield svg.at((x + 17 * column + 8 * row - 17, y + 17 * row - 6), artwork.station(seat))


@lru_cache(maxsize=8)
def _planets(planets: Sequence[Planet]) -> tuple[Layer, dict[int, Layer]]:
    """The planets, and for each roll the rings around those that it pays."""
    drawn = tuple(svg.at(_middle(it.hex), artwork.planet(it.resource, it.disc)) for it in planets)
    rings: dict[int, Layer] = {}
    for planet in planets:
        ring = svg.circle(_middle(planet.hex), 26, "none", stroke=LAST, stroke_width=2.5)
        for number in getattr(planet.disc, "numbers", ()):
            rings[number] = (*rings.get(number, ()), ring)
    return drawn, rings


@lru_cache(maxsize=64)
def _pieces(
    seat: int,
    colonies: Sequence[Intersection],
    spaceports: Sequence[Intersection],
    sites: Sequence[Intersection],
    ships: Sequence[Ship],
) -> Layer:
    return (
        *(_placed(at, artwork.berth(seat)) for at in sites),
        *(_placed(at, artwork.colony(seat)) for at in colonies),
        *(_placed(at, artwork.spaceport(seat)) for at in spaceports),
        *(_placed(ship.at, artwork.ship(ship.kind, seat)) for ship in ships),
        *(_placed(it.at, artwork.GROUNDED) for it in ships if it.status is ShipStatus.GROUNDED),
    )


@cache
def _placed(at: Intersection, markup: str) -> str:
    return svg.at(point(at), markup)


@lru_cache(maxsize=4)
def _last_move(last: Sequence[events.Event]) -> Layer:
    return tuple(_trails(last))


def _trails(last: Iterable[events.Event]) -> Iterator[str]:
    glow = svg.circle((0, 0), 20, LAST, fill_opacity=0.25, stroke=LAST, stroke_width=2)
    for event in last:
        match event:
            case events.ShipFlew(_, origin, target) | events.ShipJumped(_, origin, target):
                yield _trail(origin, target, isinstance(event, events.ShipJumped))
            case events.ColonyFounded() | events.SpaceportBuilt() | events.ShipBuilt():
                yield _placed(event.at, glow)


def _trail(origin: Intersection, target: Intersection, is_jump: bool) -> str:
    (x0, y0), (x1, y1) = point(origin), point(target)
    length = math.dist((x0, y0), (x1, y1)) - 16
    arrow = f"M0 0H{length:.0f}m-8-6 8 6-8 6"
    return svg.at(
        (x0, y0),
        svg.stroke(arrow, SPACE, 5, opacity=0.6),
        svg.stroke(arrow, LAST, 2.5, stroke_dasharray="4 3" if is_jump else None),
        svg.circle((0, 0), 3.5, LAST),
        turn=round(math.degrees(math.atan2(y1 - y0, x1 - x0))),
    )


def _legal(view: View, legal: Iterable[moves.Move]) -> Iterator[str]:
    ships = [ship.at for ship in view.players[view.active].ships]
    rings: dict[Intersection, str] = {}
    reached: dict[Intersection, list[int]] = {}
    jumps: dict[Intersection, None] = {}
    for move in legal:
        match move:
            case moves.Fly(origin, target):
                reached.setdefault(target, []).append(ships.index(origin))
                rings[origin] = _mark(ships.index(origin), 24, "none")
            case moves.Jump(_, target):
                jumps[target] = None
            case (
                moves.Found(at)
                | moves.BuildSpaceport(at)
                | moves.BuildShip(_, at)
                | moves.Ground(at)
            ):
                ring = svg.circle(
                    (0, 0), 17, "none", stroke=LEGAL, stroke_width=2.5, stroke_dasharray="5 3"
                )
                yield svg.at(point(at), ring)
    yield from (svg.at(point(at), ring) for at, ring in rings.items())
    yield from (svg.circle(point(at), 2.5, LEGAL) for at in jumps if at not in reached)
    for at, indices in reached.items():
        x, y = point(at)
        for place, index in enumerate(indices):
            yield svg.at((x + 11 * place - 5.5 * (len(indices) - 1), y), _mark(index, 5, LEGAL))


def _mark(ship: int, radius: float, fill: str) -> str:
    corners, turn = _SHIP_MARKS[ship]
    if corners is None:
        return svg.circle((0, 0), 0.9 * radius, fill, stroke=LEGAL, stroke_width=1.5)
    shape = svg.polygon(corners, 1.1 * radius, turn=turn)
    return svg.path(shape, fill, stroke=LEGAL, stroke_width=1.5)
