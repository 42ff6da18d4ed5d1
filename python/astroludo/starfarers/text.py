"""The table as text for a terminal."""

from collections.abc import Iterator

from astroludo.starfarers.components import (
    Board,
    Hex,
    Intersection,
    Numbers,
    Obstacle,
    Resource,
    Resources,
    ShipKind,
)
from astroludo.starfarers.view import Planet, PlayerView, ShipStatus, Stance, View

_LEGEND = (
    "C0 colony of seat 0  S0 spaceport  c0 colony ship  t0 trade ship",
    "o colony site  x closed site  @ docking point  ? face down  P4 pirate base  I3 ice",
)


class _Canvas:
    """A row for each y, and two characters for each x."""

    def __init__(self, board: Board) -> None:
        self._xs = sorted({x for x, _ in board.intersections})
        self._ys = sorted({y for _, y in board.intersections})
        width = 2 * (self._xs[-1] - self._xs[0] + 1)
        self._rows = {y: [" "] * width for y in self._ys}

    def mark(self, at: Intersection, text: str) -> None:
        column = 2 * (at[0] - self._xs[0])
        self._rows[at[1]][column : column + len(text)] = text

    def label(self, hex_: Hex, text: str) -> None:
        self.mark((3 * hex_[0] - 1, hex_[1]), text[:6].center(6))

    def lines(self) -> Iterator[str]:
        # Each x is written downward, so that neighbors do not run together.
        columns = range(self._xs[0], self._xs[-1] + 1)
        for digit in (0, 1):
            ruler = (f"{x:>2}"[digit] if x in self._xs else " " for x in columns)
            yield ("y\\x " if digit else "    ") + " ".join(ruler).rstrip()
        for y, row in self._rows.items():
            yield f"{y:>3} {''.join(row)}".rstrip()


def draw(view: View, board: Board) -> str:
    """The board, the players and what happens next."""
    lines = [*_map(view, board), *_LEGEND, ""]
    for player in view.players:
        lines += _player(player)
    lines.append(f"supply: {_cards(view.supply)}; reserve pile: {view.reserve.size}")
    return "\n".join([*lines, *_business(view), _status(view)])


def _map(view: View, board: Board) -> Iterator[str]:
    canvas = _Canvas(board)
    for at in board.intersections:
        canvas.mark(at, ".")
    systems = [(home.center, home.corners) for home in board.home_systems]
    for sector, slot in zip(view.sectors, board.slots, strict=True):
        if sector.rotation is not None:
            systems.append((slot.center, slot.corners))
        elif sector.tile != "empty":
            for hex_ in slot.hexes:
                canvas.label(hex_, sector.tile[:5].upper() if sector.tile else "??")
            canvas.mark(slot.center, "@" if sector.tile else " ")
    for center, sites in systems:
        canvas.mark(center, " ")
        for site in sites:
            canvas.mark(site, "x" if site in view.closed_sites else "o")
    for planet in view.planets:
        canvas.label(planet.hex, _planet(planet))
    for player in view.players:
        pieces = [(at, "C") for at in player.colonies] + [(at, "S") for at in player.spaceports]
        pieces += [(it.at, "c" if it.kind is ShipKind.COLONY_SHIP else "t") for it in player.ships]
        for at, letter in pieces:
            canvas.mark(at, f"{letter}{player.seat}")
    return canvas.lines()


def _planet(planet: Planet) -> str:
    resource = planet.resource[:2].title()
    match planet.disc:
        case Numbers() as disc:
            return f"{resource}{disc}"
        case Obstacle(hazard, strength):
            return f"{resource} {hazard[0].upper()}{strength}"
        case None:
            return f"{resource} ?"


def _cards(cards: Resources) -> str:
    return ", ".join(f"{cards[kind]} {kind}" for kind in Resource if cards[kind]) or "nothing"


def _player(player: PlayerView) -> Iterator[str]:
    unknown = player.hand_size - player.known.total
    hand = [_cards(player.known)] if player.known.total or not unknown else []
    hand += [f"{unknown} unknown"] if unknown else []
    yield (
        f"seat {player.seat}: {player.points} points, fame {player.fame},"
        f" boosters {player.boosters}, cannons {player.cannons}, pods {player.pods};"
        f" hand: {', '.join(hand)}"
    )
    details = {
        "ships": [
            "{} {},{}".format(ship.kind, *ship.at)
            + ("" if ship.status is ShipStatus.READY else f" ({ship.status})")
            for ship in player.ships
        ]
        + ["trade-ship (owed)"] * player.owed_trade_ships,
        "friendship cards": list(map(str, player.friendship_cards)),
        "markers": list(map(str, player.markers)),
        "cleared": list(map(str, player.cleared)),
    }
    yield from (f"  {name}: {', '.join(items)}" for name, items in details.items() if items)


def _business(view: View) -> Iterator[str]:
    for seat, bid in enumerate(view.offer or ()):
        has_terms = bid.stance in (Stance.DRAFTING, Stance.PROPOSED)
        terms = f": {_cards(bid.give)} for {_cards(bid.ask)}" if has_terms else ""
        yield f"offer, seat {seat} {bid.stance}{terms}"
    if flight := view.flight:
        notes = [f"speed {flight.speed}"] + ["one ship may jump"] * flight.can_jump
        if flight.moving and flight.moving.speed_left:
            x, y = flight.moving.at
            notes.append(f"the ship on {x},{y} has {flight.moving.speed_left} left")
        yield ", ".join(notes)
    if encounter := view.encounter:
        question = encounter.question or encounter.opening
        yield f"encounter {encounter.card or '?'}" + (f": {question}" if question else "")


def _status(view: View) -> str:
    if view.task is None:
        result = "truncated" if view.winner is None else f"won by seat {view.winner}"
        return f"game over after {view.turn} turns, {result}"
    rolled = "" if view.roll is None else f", rolled {view.roll}"
    actor = "chance" if view.task.kind.is_chance else f"seat {view.task.seat}"
    left = f" ({view.task.count} left)" if view.task.count > 1 else ""
    return (
        f"turn {view.turn} of seat {view.active}, {view.phase} phase{rolled};"
        f" {actor} to play: {view.task.kind}{left}"
    )
