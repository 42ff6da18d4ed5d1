"""The rules object and the state."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from astroludo import game, state
from astroludo.carcassonne.components import Color, Faction, TileSet, Unplaceable
from astroludo.carcassonne.events import Event
from astroludo.carcassonne.moves import Move
from astroludo.carcassonne.view import View


class State(state.State[Move, Event, View]):
    """A game of Carcassonne: Star Wars in progress."""

    __slots__ = ()

    @property
    def game(self) -> "Game":
        """The rules being played."""
        return cast(Game, self._game)


class Game(game.Game[State, Move]):
    """Carcassonne: Star Wars for two to five players.

    `colors` gives each seat's color, and with it a faction. `teams` needs four players.
    `tiles` is `"standin-1"`, `"classic-shapes"` or a `TileSet`.
    """

    __slots__ = ()

    name = "carcassonne"
    _state_type = State

    def __init__(
        self,
        players: int = 2,
        *,
        colors: Sequence[Color | str] | None = None,
        teams: bool = False,
        unplaceable: Unplaceable | str = "discard",
        tiles: str | TileSet | Mapping[str, Any] = "standin-1",
    ) -> None:
        super().__init__(
            players=players, colors=colors, teams=teams, unplaceable=unplaceable, tiles=tiles
        )

    @property
    def colors(self) -> tuple[Color, ...]:
        """Each seat's color."""
        return tuple(map(Color, self.options["colors"]))

    @property
    def factions(self) -> tuple[Faction, ...]:
        """Each seat's faction."""
        return cast(tuple[Faction, ...], self._rules.ask("factions"))

    @property
    def teams(self) -> bool:
        """Whether seats 0 and 2 play against seats 1 and 3."""
        return bool(self.options["teams"])

    @property
    def unplaceable(self) -> Unplaceable:
        """What becomes of a tile that fits nowhere."""
        return Unplaceable(self.options["unplaceable"])

    @property
    def tiles(self) -> TileSet:
        """The tiles in use."""
        return cast(TileSet, self._rules.components())
