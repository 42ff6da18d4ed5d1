"""The table as a picture. A card is 100 units wide."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from astroludo.constellations.components import Color, Corner
from astroludo.constellations.events import CardPlaced, Event, ShipLanded
from astroludo.constellations.game import Game
from astroludo.constellations.moves import Land, Move, Place
from astroludo.constellations.ui.guide import Guide
from astroludo.constellations.ui.narration import Narrator
from astroludo.constellations.ui.text import HAND_LETTERS
from astroludo.constellations.view import Constellation, Hand, Phase, View
from astroludo.tabletop import Cell
from astroludo.ui import grid, lettering, picture, svg
from astroludo.ui.grid import PANEL, GridLayout
from astroludo.ui.narration import counted
from astroludo.ui.picture import HEADER, MARGIN, Legend, Picture
from astroludo.ui.svg import DIM, INK, LEGAL, SPACE, Point

_SEAT_COLORS = ("#f7f7f7", "#c58bff", "#ff9a2e", "#ff8fc7")
_SEAT_HEIGHT = 146
_CORNERS = dict(zip(Corner, ((-25, -25), (25, -25), (25, 25), (-25, 25)), strict=True))
_PLANETS = {
    Color.BLUE: ("M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0", "#4da3ff"),
    Color.GREEN: (svg.polygon(4, 15.5, turn=45), "#3ecf7a"),
    Color.RED: (svg.outline((0, -16), (15, 11), (-15, 11)), "#ff5a5f"),
    Color.YELLOW: (svg.polygon(5, 17, 9), "#ffd84d"),
}
_SHIP = "M0-19Q11-10 9 5l6 6v6l-9-4h-12l-9 4v-6l6-6Q-11-10 0-19z"
_CARD = svg.box((-48, -48), 96, 96, "#232f5c", rx=9, stroke="#46558c", stroke_width=1.5)
_CARD_BACK = _CARD + svg.path(svg.polygon(4, 26, 7), "#46558c")
_OPEN_CELL = ((grid.open_cell_icon("A"), "the hand's card A may go here"),)
_OPEN_SPOT = picture.scaled((grid.open_spot((0, 0), 22), 0.5, "a ship may land here"))


class Painter(picture.Painter[View, Event, Move]):
    """The table, with the players and their hands to its left."""

    def __init__(self, game: Game) -> None:
        self._planets = {card.name: card.planets for card in game.cards.cards}
        self._narrator, self._guide = Narrator(game), Guide(game)
        self.colors = _SEAT_COLORS[: game.num_players]
        self._legend = _legend(self._ship(0, Color.BLUE))

    def draw(self, view: View, events: Sequence[Event], moves: Sequence[Move]) -> Picture:
        last = picture.latest(events, CardPlaced)
        told = (event for event in last if isinstance(event, CardPlaced | ShipLanded))
        layout = GridLayout(view.cells)
        deck_at = (MARGIN + 4, HEADER + len(view.hands) * (_SEAT_HEIGHT + 8) + 10)
        is_placing = any(isinstance(move, Place) for move in moves)
        is_landing = any(isinstance(move, Land) for move in moves)
        return picture.framed(
            layout.width,
            layout.height,
            self._guide.status(view),
            " ".join(self._narrator.story(told)),
            self._legend + _OPEN_CELL * is_placing + _OPEN_SPOT * is_landing,
            layout.grid(),
            layout.layer(svg.at(grid.center(card.cell), _CARD) for card in view.cards),
            layout.layer(_links(it) for it in view.constellations),
            layout.layer(svg.at(grid.center(it.cell), _planets(it.planets)) for it in view.cards),
            layout.layer([grid.last_cell(view.cards[-1].cell)] if last else []),
            layout.layer(
                svg.at(_point(ship.cell, ship.corner), self._ship(ship.seat, ship.color))
                for ship in view.ships
            ),
            layout.layer(_moves(view, moves)),
            tuple(self._seats(view, is_placing)),
            (svg.label(deck_at, f"{counted(view.deck_size, 'card')} to draw", 13, DIM, None),),
        )

    def _ship(self, seat: int, planet: Color) -> str:
        pad = svg.circle((0, 0), 24, SPACE, stroke=_PLANETS[planet][1], stroke_width=4)
        ship = svg.at((0, -1), svg.piece(_SHIP, self.colors[seat], seat), scale=1.2)
        # The ship hides its planet, so a badge repeats the shape.
        badge = svg.at((19, -18), svg.circle((0, 0), 20, SPACE), _planet(planet), scale=0.55)
        return pad + ship + badge

    def _seats(self, view: View, is_placing: bool) -> Iterator[str]:
        for seat, hand in enumerate(view.hands):
            top = HEADER + seat * (_SEAT_HEIGHT + 8)
            is_active = seat == view.active and view.phase is not Phase.OVER
            yield picture.seat_card(
                top,
                (PANEL, _SEAT_HEIGHT),
                svg.at((0, 0), svg.piece(_SHIP, self.colors[seat], seat), scale=0.85),
                self._narrator.names[seat],
                view.scores[seat],
                is_active,
                seat in view.winners,
            )
            worth = {it.color: it.worth for it in view.constellations if seat in it.owners}
            for index, color in enumerate(Color):
                yield svg.at(
                    (MARGIN + 26 + 58 * index, top + 53),
                    svg.at((0, 0), _planet(color), scale=0.55),
                    svg.label((14, 0), worth.get(color, 0), 14, INK, None),
                )
            yield svg.at((MARGIN + 47, top + 96), *self._hand(hand, is_active and is_placing))

    def _hand(self, hand: Hand, lettered: bool) -> Iterator[str]:
        if hand.cards is None:
            yield from (svg.at((78 * i, 6), _CARD_BACK, scale=0.54) for i in range(hand.size))
        for index, name in enumerate(hand.cards or ()):
            x = 78 * index
            yield svg.at((x, 0), _CARD, _planets(self._planets[name]), scale=0.54)
            yield lettering.line((x, 37), name, 72, 12, DIM, "middle")
            if lettered:
                letter = svg.label((0, 0), HAND_LETTERS[index], 12, SPACE, bold=True)
                yield svg.at((x, 0), svg.circle((0, 0), 8, LEGAL), letter)


def _legend(ship: str) -> Legend:
    pair = "".join(svg.at((x, 0), _planet(Color.GREEN)) for x in (-25, 25))
    points = svg.at((-7, 0), _planet(Color.BLUE), scale=0.45) + svg.label((7, 0), 3)
    return picture.scaled(
        *((_planet(color), 0.6, f"{color} planet") for color in Color),
        (_link("M-25 0h50", Color.GREEN, False) + pair, 0.33, "constellation"),
        (_link("M-25 0h50", Color.GREEN, True) + pair, 0.33, "constellation with a ship"),
        (ship, 0.48, "seat 0's ship on a blue planet"),
        (points, 1, "points from a blue constellation"),
        (_CARD_BACK, 0.24, "hidden card"),
        (grid.last_cell((0, 0)), 0.22, "latest card"),
        (grid.COORDINATES, 1, "column, row"),
    )


def _point(cell: Cell, corner: Corner) -> Point:
    return grid.center(cell, _CORNERS[corner])


def _planet(color: Color) -> str:
    return svg.path(*_PLANETS[color])


@lru_cache(maxsize=256)
def _planets(colors: tuple[Color, ...]) -> str:
    return "".join(map(svg.at, _CORNERS.values(), map(_planet, colors)))


def _links(constellation: Constellation) -> str:
    """Lines between its planets, and a glow around them if someone holds it."""
    points = [_point(spot.cell, spot.corner) for spot in constellation.planets]
    lines = "".join(
        f"M{x} {y}{line}"
        for x, y in points
        for line, neighbor in (("h50", (x + 50, y)), ("v50", (x, y + 50)))
        if neighbor in points
    )
    return _link(lines, constellation.color, bool(constellation.owners)) if lines else ""


def _link(lines: str, planet: Color, is_held: bool) -> str:
    color = _PLANETS[planet][1]
    glow = svg.stroke(lines, color, 42, opacity=0.3, stroke_linecap="round")
    return glow * is_held + svg.stroke(lines, color, 4)


def _moves(view: View, moves: Sequence[Move]) -> Iterator[str]:
    letters: dict[Cell, list[str]] = defaultdict(list)
    hand = view.hands[view.active].cards or ()
    for move in moves:
        match move:
            case Place(card, cell):
                letters[cell] += (HAND_LETTERS[i] for i, it in enumerate(hand) if it == card)
            case Land(corner):
                yield grid.open_spot(_point(view.cards[-1].cell, corner), 22)
    yield from grid.open_cells(letters)
