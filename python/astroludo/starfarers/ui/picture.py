"""The table as a picture: the players to the left of the map."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from astroludo.starfarers import events
from astroludo.starfarers.components import (
    Disc,
    FriendshipCard,
    Resource,
    Resources,
    Setup,
)
from astroludo.starfarers.events import Event
from astroludo.starfarers.game import Game
from astroludo.starfarers.moves import Move
from astroludo.starfarers.ui import artwork
from astroludo.starfarers.ui.guide import Guide
from astroludo.starfarers.ui.legend import OFF_THE_MAP, legend
from astroludo.starfarers.ui.narration import QUESTIONS, Narrator, cards_text
from astroludo.starfarers.ui.starmap import StarMap
from astroludo.starfarers.view import Phase, PlayerView, Stance, View
from astroludo.ui import lettering, picture, svg
from astroludo.ui.narration import counted
from astroludo.ui.picture import HEADER, MARGIN, Layer, Picture, Scene
from astroludo.ui.svg import CARD, DIM, INK

_PANEL = 330
_LEFT = MARGIN + 12
_SEAT_HEIGHT = 160
_ON_THE_MAP = (
    events.ShipFlew,
    events.ShipJumped,
    events.ShipBuilt,
    events.SpaceportBuilt,
    events.ColonyFounded,
    events.StationFounded,
    events.HazardCleared,
)


class Painter(picture.Painter[View, Event, Move]):
    """Each row of the panel is a fragment of its own, so that a long replay stays small."""

    def __init__(self, game: Game) -> None:
        self._narrator, self._guide = Narrator(game), Guide(game)
        self._map = StarMap(game.board, shows_stars=game.setup is not Setup.WILD)
        self._goal = game.victory_points
        self._supply_top = _seat_top(game.num_players)
        self._caption = lru_cache(maxsize=4)(lambda last: " ".join(self._narrator.story(last)))
        self.colors = artwork.SEAT_COLORS[: game.num_players]

    def draw(self, view: View, events: Sequence[Event], moves: Sequence[Move]) -> Picture:
        last = _last_move(events)
        return picture.framed(
            self._map.right,
            self._map.bottom,
            self._guide.status(view),
            self._caption(last),
            legend(moves),
            *self._map.layers(view, last, moves),
            *(self._seat(view, player) for player in view.players),
            _supply(self._supply_top, view.supply, view.reserve.size),
            _notes(self._supply_top + 92, tuple(self._business(view))),
        )

    def scene(self, view: View, events: Sequence[Event]) -> Scene:
        layers = self._map.layers(view, _last_move(events), ())
        return Scene(self._map.box, tuple(map("".join, layers)), OFF_THE_MAP + legend(()))

    def _seat(self, view: View, it: PlayerView) -> Layer:
        top = _seat_top(it.seat)
        is_active = view.task is not None and it.seat == view.active
        card = (artwork.colony(it.seat), self._narrator.names[it.seat], it.points)
        return (
            picture.seat_card(
                top, (_PANEL, _SEAT_HEIGHT), *card, is_active, it.seat == view.winner
            ),
            *_hand(top, it.known, it.hand_size),
            _mothership(top + 76, it.boosters, it.cannons, it.pods, it.fame),
            _trophies(top + 95, it.friendship_cards, it.cleared, it.owed_trade_ships),
        )

    def _business(self, view: View) -> Iterator[str]:
        when = "Set-up" if view.phase is Phase.SETUP else f"Turn {view.turn}"
        rolled = "" if view.roll is None else f", rolled {view.roll}"
        yield f"{when}{rolled}. The goal is {self._goal} points."
        for name, bid in zip(self._narrator.names, view.offer or (), strict=False):
            if bid.stance in (Stance.DRAFTING, Stance.PROPOSED):
                yield f"{name} would give {cards_text(bid.give)} for {cards_text(bid.ask)}"
            elif bid.stance is not Stance.WAITING:
                yield f"{name} {bid.stance}."
        if view.flight:
            left = view.flight.moving.speed_left if view.flight.moving else 0
            yield f"Speed {view.flight.speed}" + (f", {left} left to this ship." if left else ".")
        if encounter := view.encounter:
            yield f"Encounter card {encounter.card or 'face down'}."
            if question := encounter.question or encounter.opening:
                yield f"{QUESTIONS[question]}."


def _last_move(history: Sequence[Event]) -> tuple[Event, ...]:
    """What has changed the map in this turn or, if nothing has yet, in the one before."""
    found: list[Event] = []
    turns = 0
    for event in reversed(history):
        if isinstance(event, _ON_THE_MAP):
            if found and getattr(found[0], "seat", None) != event.seat:
                break
            found.append(event)
        elif isinstance(event, events.TurnStarted):
            turns += 1
            if found or turns == 2:
                break
    return tuple(reversed(found))


def _seat_top(seat: int) -> int:
    return HEADER + seat * (_SEAT_HEIGHT + 8)


def _hand(top: int, known: Resources, size: int) -> Iterator[str]:
    counts = (known.ore, known.fuel, known.carbon, known.food, known.goods)
    unknown = size - sum(counts)
    yield _hand_size(top, size)
    for column, count in enumerate(counts):
        if count or not unknown:
            yield _pile(top + 52, column, count)
    if unknown:
        yield _pile(top + 52, len(counts), unknown)


@cache
def _hand_size(top: int, size: int) -> str:
    return svg.label((MARGIN + 120, top + 23), counted(size, "card"), 13, DIM, None)


@cache
def _pile(y: int, column: int, count: int) -> str:
    """The cards of one resource, or in the last column the unknown ones."""
    icon = [*map(artwork.resource_icon, Resource), artwork.UNSEEN_CARD][column]
    digits = svg.label((12, 0), count, 15, INK if count else DIM, None, bold=True)
    return svg.at((_LEFT + 10 + 52 * column, y), icon, digits)


@lru_cache(maxsize=256)
def _mothership(y: int, boosters: int, cannons: int, pods: int, fame: int) -> str:
    parts = (counted(boosters, "booster"), counted(cannons, "cannon"), counted(pods, "freight pod"))
    return lettering.line((_LEFT, y), f"{', '.join(parts)}, {fame} fame", _PANEL - 18, 12, INK)


@lru_cache(maxsize=64)
def _trophies(y: int, cards: Sequence[FriendshipCard], cleared: Sequence[Disc], owed: int) -> str:
    sentences = [f"Friendship cards: {', '.join(cards)}."] * bool(cards)
    sentences += [f"Cleared: {', '.join(map(str, cleared))}."] * bool(cleared)
    sentences += [f"Is owed {counted(owed, 'trade ship')}."] * bool(owed)
    return lettering.paragraph((_LEFT, y), " ".join(sentences), _PANEL - 18, 72, 12)


def _supply(top: int, supply: Resources, reserve: int) -> Layer:
    counts = (supply.ore, supply.fuel, supply.carbon, supply.food, supply.goods, reserve)
    return (_supply_box(top), *(_pile(top + 40, *column) for column in enumerate(counts)))


@cache
def _supply_box(top: int) -> str:
    names = enumerate([*Resource, "reserve"])
    return "".join(
        [
            svg.box((MARGIN, top), _PANEL, 74, CARD, rx=8),
            svg.label((_LEFT, top + 17), "Supply", 13, INK, None, bold=True),
            *(svg.label((_LEFT + 2 + 52 * i, top + 60), name, 11, DIM, None) for i, name in names),
        ]
    )


@lru_cache(maxsize=256)
def _notes(top: int, lines: Sequence[str]) -> Layer:
    rows = (row for line in lines for row in lettering.wrapped(line, _PANEL, 13))
    return tuple(
        svg.label((MARGIN + 4, top + 16 * index), row, 13, INK, None)
        for index, row in enumerate(rows)
    )
