"""The table as a picture."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from astroludo.constellations.components import Color
from astroludo.constellations.events import CardPlaced, Event, ShipLanded
from astroludo.constellations.game import Game
from astroludo.constellations.moves import Land, Move, Place
from astroludo.constellations.ui import artwork
from astroludo.constellations.ui.guide import Guide
from astroludo.constellations.ui.narration import Narrator
from astroludo.constellations.ui.text import HAND_LETTERS
from astroludo.constellations.view import Constellation, Hand, Phase, View
from astroludo.tabletop import Cell
from astroludo.ui import grid, lettering, picture, svg
from astroludo.ui.grid import PANEL, GridLayout
from astroludo.ui.narration import counted
from astroludo.ui.picture import HEADER, MARGIN, Legend, Picture, Scene
from astroludo.ui.svg import DIM, INK, LEGAL, SPACE

_SEAT_HEIGHT = 146
_OPEN_CELL = ((grid.open_cell_icon("A"), "the hand's card A may go here"),)
_OPEN_SPOT = picture.scaled((grid.open_spot((0, 0), 22), 0.5, "a ship may land here"))


class Painter(picture.Painter[View, Event, Move]):
    """The table, with the players and their hands to its left."""

    def __init__(self, game: Game) -> None:
        self._planets = {card.name: card.planets for card in game.cards.cards}
        self._narrator, self._guide = Narrator(game), Guide(game)
        self.colors = artwork.SEAT_COLORS[: game.num_players]
        self._legend = _legend(artwork.landed(0, Color.BLUE))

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
            *map(layout.layer, self._table(view, bool(last))),
            layout.layer(_moves(view, moves)),
            tuple(self._seats(view, is_placing)),
            (svg.label(deck_at, f"{counted(view.deck_size, 'card')} to draw", 13, DIM, None),),
        )

    def scene(self, view: View, events: Sequence[Event]) -> Scene:
        return GridLayout(view.cells).scene(self._table(view, len(view.cards) > 1), self._legend)

    def _table(self, view: View, show_last: bool) -> Iterator[Iterable[str]]:
        yield (svg.at(grid.center(card.cell), artwork.CARD) for card in view.cards)
        yield map(_links, view.constellations)
        yield (svg.at(grid.center(it.cell), artwork.planets(it.planets)) for it in view.cards)
        yield [grid.last_cell(view.cards[-1].cell)] * show_last
        yield (
            svg.at(artwork.point(it.cell, it.corner), artwork.landed(it.seat, it.color))
            for it in view.ships
        )

    def _seats(self, view: View, is_placing: bool) -> Iterator[str]:
        for seat, hand in enumerate(view.hands):
            top = HEADER + seat * (_SEAT_HEIGHT + 8)
            is_active = seat == view.active and view.phase is not Phase.OVER
            yield picture.seat_card(
                top,
                (PANEL, _SEAT_HEIGHT),
                svg.at((0, 0), artwork.ship(seat), scale=0.85),
                self._narrator.names[seat],
                view.scores[seat],
                is_active,
                seat in view.winners,
            )
            worth = {it.color: it.worth for it in view.constellations if seat in it.owners}
            for index, color in enumerate(Color):
                yield svg.at(
                    (MARGIN + 26 + 58 * index, top + 53),
                    svg.at((0, 0), artwork.planet(color), scale=0.55),
                    svg.label((14, 0), worth.get(color, 0), 14, INK, None),
                )
            yield svg.at((MARGIN + 47, top + 96), *self._hand(hand, is_active and is_placing))

    def _hand(self, hand: Hand, lettered: bool) -> Iterator[str]:
        if hand.cards is None:
            yield from (
                svg.at((78 * i, 6), artwork.CARD_BACK, scale=0.54) for i in range(hand.size)
            )
        for index, name in enumerate(hand.cards or ()):
            x = 78 * index
            yield svg.at((x, 0), artwork.CARD, artwork.planets(self._planets[name]), scale=0.54)
            yield lettering.line((x, 37), name, 72, 12, DIM, "middle")
            if lettered:
                letter = svg.label((0, 0), HAND_LETTERS[index], 12, SPACE, bold=True)
                yield svg.at((x, 0), svg.circle((0, 0), 8, LEGAL), letter)


def _legend(ship: str) -> Legend:
    pair = "".join(svg.at((x, 0), artwork.planet(Color.GREEN)) for x in (-25, 25))
    points = svg.at((-7, 0), artwork.planet(Color.BLUE), scale=0.45) + svg.label((7, 0), 3)
    return picture.scaled(
        *((artwork.planet(color), 0.6, f"{color} planet") for color in Color),
        (artwork.link("M-25 0h50", Color.GREEN, False) + pair, 0.33, "constellation"),
        (artwork.link("M-25 0h50", Color.GREEN, True) + pair, 0.33, "constellation with a ship"),
        (ship, 0.48, "seat 0's ship on a blue planet"),
        (points, 1, "points from a blue constellation"),
        (artwork.CARD_BACK, 0.24, "hidden card"),
        (grid.last_cell((0, 0)), 0.22, "latest card"),
        (grid.COORDINATES, 1, "column, row"),
    )


def _links(constellation: Constellation) -> str:
    """Lines between its planets, and a glow around them if someone holds it."""
    points = [artwork.point(spot.cell, spot.corner) for spot in constellation.planets]
    lines = "".join(
        f"M{x} {y}{line}"
        for x, y in points
        for line, neighbor in (("h50", (x + 50, y)), ("v50", (x, y + 50)))
        if neighbor in points
    )
    return artwork.link(lines, constellation.color, bool(constellation.owners)) if lines else ""


def _moves(view: View, moves: Sequence[Move]) -> Iterator[str]:
    letters: dict[Cell, list[str]] = defaultdict(list)
    hand = view.hands[view.active].cards or ()
    for move in moves:
        match move:
            case Place(card, cell):
                letters[cell] += (HAND_LETTERS[i] for i, it in enumerate(hand) if it == card)
            case Land(corner):
                yield grid.open_spot(artwork.point(view.cards[-1].cell, corner), 22)
    yield from grid.open_cells(letters)
