"""The rules object and the state."""

from collections.abc import Mapping
from typing import Any, cast

from astroludo import game, state
from astroludo.constellations.components import CardSet
from astroludo.constellations.events import Event
from astroludo.constellations.moves import Move
from astroludo.constellations.scoring import ScoreLine
from astroludo.constellations.view import CardCount, View
from astroludo.tabletop import Cell
from astroludo.viewers import Viewer


class State(state.State[Move, Event, View, ScoreLine]):
    """A game of Constellations in progress."""

    __slots__ = ()

    @property
    def game(self) -> "Game":
        """The rules being played."""
        return cast(Game, self._game)

    def fitting_cards(self, cell: Cell, viewer: Viewer) -> tuple[CardCount, ...]:
        """The cards that `viewer` has not seen and that would match on an empty cell."""
        cards = self._ask("fitting_cards", cell=cell, viewer=self._viewer(viewer))
        return cast("tuple[CardCount, ...]", cards)


class Game(game.Game[State, Move]):
    """Constellations (Gwiazdozbiory) for two to four players.

    `cards` is `"standin-1"` or a `CardSet`.
    """

    __slots__ = ()

    name = "constellations"
    _state_type = State

    def __init__(
        self, players: int = 2, *, cards: str | CardSet | Mapping[str, Any] = "standin-1"
    ) -> None:
        super().__init__(players=players, cards=cards)

    @property
    def cards(self) -> CardSet:
        """The cards in use."""
        return cast(CardSet, self._rules.components())
