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
    """A game of classic Carcassonne in progress.

    Start one with `Game.new_state`. It has all that [`astroludo.State`][astroludo.State] has, and
    the questions that only this game can answer.

    Examples:
        Seat 0 completes the start tile's city with a second tile, and claims it.

        >>> from astroludo import carcassonne_classic
        >>> state = carcassonne_classic.Game().new_state(manual_chance=True)
        >>> for step in ["draw e", "place 0,-1 180", "deploy city S"]:
        ...     _ = state.play(step)
        >>> state.scores
        (4, 0)
    """

    __slots__ = ()

    @property
    def game(self) -> "Game":
        """The rules being played."""
        return cast(Game, self._game)

    def fitting_tiles(self, cell: Cell) -> tuple[TileCount, ...]:
        """The tiles in the pile that could go on an empty cell, in some rotation.

        Raises:
            SetupError: If the cell holds a tile, or shares no side with one.

        Examples:
            North of the start tile, a tile needs a city. `e` has one, and `b` has none.

            >>> from astroludo import carcassonne_classic
            >>> state = carcassonne_classic.Game().new_state(manual_chance=True)
            >>> _ = state.play("draw u")
            >>> names = [it.tile for it in state.fitting_tiles((0, -1))]
            >>> "e" in names, "b" in names
            (True, False)
        """
        return cast("tuple[TileCount, ...]", self._ask("fitting_tiles", cell=cell))

    def closing_odds(self, feature: Feature | Spot) -> float:
        """The chance that the next tile from the pile could complete a feature, as it stands now.

        Tiles that fit nowhere do not count, since another draw follows them.

        Args:
            feature: One of the view's `features`, or any `Spot` of it.

        Returns:
            A probability. It is 1 for a feature that is complete already, and 0 for a farm.

        Raises:
            SetupError: If the table has no such feature.

        Examples:
            Of the 71 tiles in the pile, 22 have a city that ends on one side.

            >>> from astroludo.carcassonne_classic import Edge, Game, Spot
            >>> state = Game().new_state(manual_chance=True)
            >>> round(state.closing_odds(Spot((0, 0), Edge.N)) * 71)
            22
        """
        spot = feature.spots[0] if isinstance(feature, Feature) else feature
        require(spot, Spot, "feature")
        return cast(float, self._ask("closing_odds", cell=spot.cell, edge=spot.edge))


class Game(game.Game[State, Move]):
    """Classic Carcassonne for two to five players, or six with Inns & Cathedrals.

    Args:
        players: The number of seats, from 2 to 5, or up to 6 with the expansion.
        farmers: Whether meeples may go on farms.
        inns_and_cathedrals: Whether to add that expansion's 18 tiles to `tiles`, and a large meeple
            for each player.
        tiles: `"classic-1"`, which is the 72 printed tiles, a `TileSet`, or what its `to_dict`
            returns.

    Raises:
        SetupError: If an option is not one of those above. Also if the expansion is added to a set
            that has more than 110 tiles, or shares a tile's name with it.

    Examples:
        >>> from astroludo import carcassonne_classic
        >>> game = carcassonne_classic.Game(players=6, inns_and_cathedrals=True)
        >>> sum(tile.count for tile in game.tiles.tiles)
        90
        >>> game.new_state(seed=1).player
        0
    """

    __slots__ = ()

    name = "carcassonne_classic"
    """The game's name in `astroludo.make` and in records."""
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
