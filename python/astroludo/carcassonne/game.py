"""The rules object and the state."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from astroludo import game, state
from astroludo._arguments import require
from astroludo.carcassonne.components import Color, Faction, TileSet, Unplaceable
from astroludo.carcassonne.events import Event
from astroludo.carcassonne.moves import Move
from astroludo.carcassonne.scoring import BattleOdds, ScoreLine
from astroludo.carcassonne.view import Feature, Spot, TileCount, View
from astroludo.tabletop import Cell


class State(state.State[Move, Event, View, ScoreLine]):
    """A game of Carcassonne: Star Wars in progress."""

    __slots__ = ()

    @property
    def game(self) -> "Game":
        """The rules being played."""
        return cast(Game, self._game)

    def fitting_tiles(self, cell: Cell) -> tuple[TileCount, ...]:
        """The tiles of the pile that fit an empty cell beside the table, in some rotation."""
        return cast("tuple[TileCount, ...]", self._ask("fitting_tiles", cell=cell))

    def closing_odds(self, feature: Feature | Spot) -> float:
        """The chance that the next tile from the pile can complete a feature of the table as it is.

        Tiles that fit nowhere do not count, as another draw follows. A complete feature gives 1.
        """
        spot = feature.spots[0] if isinstance(feature, Feature) else feature
        require(spot, Spot, "feature")
        return cast(float, self._ask("closing_odds", cell=spot.cell, side=spot.side))

    def battle_odds(self, move: Move | str | None = None) -> tuple[BattleOdds, ...]:
        """The exact odds of the battles that are due this turn: now, or after a legal move."""
        action = None if move is None else self.encode_move(move)
        return cast("tuple[BattleOdds, ...]", self._ask("battle_odds", action=action))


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
