"""The rules object and the state."""

from collections.abc import Mapping
from typing import Any, cast

from astroludo import game, state
from astroludo.constellations.components import CardSet
from astroludo.constellations.events import Event
from astroludo.constellations.moves import Move
from astroludo.constellations.view import View


class State(state.State[Move, Event, View]):
    """A game of Constellations in progress."""

    __slots__ = ()

    @property
    def game(self) -> "Game":
        """The rules being played."""
        return cast(Game, self._game)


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
