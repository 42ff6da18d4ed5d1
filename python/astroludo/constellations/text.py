"""The table as text for a terminal."""

from collections.abc import Sequence

from astroludo._grid import Block, grid_text
from astroludo.constellations.components import CardSet, Color, Corner
from astroludo.constellations.view import Phase, View

# A card is two rows of six characters, and a gap below. These are (row, column).
_PLACES = {Corner.NW: (0, 1), Corner.NE: (0, 3), Corner.SE: (1, 3), Corner.SW: (1, 1)}

_LEGEND = "b blue  g green  r red  y yellow  B0 a blue planet with seat 0's ship"


def draw(view: View, cards: CardSet) -> str:
    """The table, the scores, the hands that the view shows, and what happens next."""
    blocks = {card.cell: _card_block(card.planets) for card in view.cards}
    for ship in view.ships:
        row, column = _PLACES[ship.corner]
        blocks[ship.cell][row][column : column + 2] = [ship.color[0].upper(), str(ship.seat)]

    planets = {card.name: card.planets for card in cards.cards}
    lines = [grid_text(blocks), _LEGEND, ""]
    for seat, hand in enumerate(view.hands):
        held = [f"{it.color} {it.worth}" for it in view.constellations if seat in it.owners]
        parts = f" ({', '.join(sorted(held))})" if held else ""
        lines.append(f"seat {seat} {view.scores[seat]:>3} points{parts}, {hand.size} in hand")
        if hand.cards:
            lines.append("      0      90     180     270")
        for name in hand.cards or ():
            faces = [_card_block((planets[name] * 2)[4 - turns : 8 - turns]) for turns in range(4)]
            top, bottom = ("  ".join("".join(face[row]) for face in faces) for row in (0, 1))
            lines += [f"    {top} {name}", f"    {bottom}".rstrip(), ""]
    lines.append(_status(view))
    return "\n".join(lines)


def _card_block(planets: Sequence[Color]) -> Block:
    block = [[" "] * 6 for _ in range(3)]
    for (row, column), color in zip(_PLACES.values(), planets, strict=True):
        block[row][column] = color[0]
    return block


def _status(view: View) -> str:
    if view.phase is Phase.OVER:
        return "game over, won by " + " and ".join(f"seat {seat}" for seat in view.winners)
    task = {
        Phase.DRAW: "draw",
        Phase.PLACE: "place a card",
        Phase.LAND: "land at {},{} or pass".format(*view.cards[-1].cell),
    }[view.phase]
    return f"{view.deck_size} cards in the deck; seat {view.active} to {task}"
