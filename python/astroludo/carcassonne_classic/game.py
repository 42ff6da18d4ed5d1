"""The rules object and the state."""

from collections.abc import Mapping
from typing import Any, cast

from astroludo import game, state
from astroludo._arguments import require
from astroludo.carcassonne_classic.components import TileSet
from astroludo.carcassonne_classic.events import Event
from astroludo.carcassonne_classic.moves import Move
from astroludo.carcassonne_classic.scoring import ScoreLine
from astroludo.carcassonne_classic.view import Feature, Spot, TileCount, View
from astroludo.tabletop import Cell


class State(state.State[Move, Event, View, ScoreLine]):
    """A game of classic Carcassonne in progress."""

    __slots__ = ()

    @property
    def game(self) -> "Game":
        """The rules being played."""
        return cast(Game, self._game)

    def fitting_tiles(self, cell: Cell) -> tuple[TileCount, ...]:
        """The pile's tiles that can go on an empty cell beside the table, however turned."""
        return cast("tuple[TileCount, ...]", self._ask("fitting_tiles", cell=cell))

    def closing_odds(self, feature: Feature | Spot) -> float:
        """The chance that the next tile which fits anywhere can complete a feature as it stands.

        A complete feature gives 1, and a farm 0.
        """
        spot = feature.spots[0] if isinstance(feature, Feature) else feature
        require(spot, Spot, "feature")
        return cast(float, self._ask("closing_odds", cell=spot.cell, edge=spot.edge))


class Game(game.Game[State, Move]):
    """Classic Carcassonne for two to five players, or six with Inns & Cathedrals.

    `tiles` is `"classic-1"` or a `TileSet`. `inns_and_cathedrals` adds that expansion's 18 tiles to
    them, and a large meeple for each player.
    """

    __slots__ = ()

    name = "carcassonne_classic"
    _state_type = State

    def __init__(
        self,
        players: int = 2,
        *,
        farmers: bool = True,
        inns_and_cathedrals: bool = False,
        tiles: str | TileSet | Mapping[str, Any] = "classic-1",
    ) -> None:
        super().__init__(
            players=players, farmers=farmers, inns_and_cathedrals=inns_and_cathedrals, tiles=tiles
        )

    @property
    def farmers(self) -> bool:
        """Whether meeples may go on farms."""
        return bool(self.options["farmers"])

    @property
    def inns_and_cathedrals(self) -> bool:
        """Whether the first expansion is in play."""
        return bool(self.options["inns_and_cathedrals"])

    @property
    def tiles(self) -> TileSet:
        """The tiles in play, the expansion's included."""
        return cast(TileSet, self._rules.components())
