"""The rules object and the state."""

from typing import cast

from astroludo import game, state
from astroludo.starfarers.components import (
    Board,
    Components,
    EncounterCard,
    Intersection,
    Resource,
    Resources,
    Setup,
    ShipKind,
    Upgrade,
)
from astroludo.starfarers.events import Event
from astroludo.starfarers.moves import Move
from astroludo.starfarers.scoring import ScoreLine
from astroludo.starfarers.view import View


class State(state.State[Move, Event, View, ScoreLine]):
    """A game of CATAN Starfarers in progress."""

    __slots__ = ()

    @property
    def game(self) -> "Game":
        """The rules being played."""
        return cast(Game, self._game)

    def distance(self, a: Intersection, b: Intersection) -> int | None:
        """The lanes of the shortest flight from `a` to `b`, whatever pieces stand in the way.

        It is `None` if an end is the center of a planetary system or of a face-down sector.
        """
        return cast("int | None", self._ask("distance", a=a, b=b))

    def path(
        self, a: Intersection, b: Intersection, *, leg: bool = False
    ) -> tuple[Intersection, ...] | None:
        """The intersections of a flight as short as `distance`, with both its ends.

        With `leg`, it is the way that the active player's `Fly(a, b)` would take now: a shortest
        one that turns up and clears nothing before `b`, or `None` if there is no such way.
        """
        return cast("tuple[Intersection, ...] | None", self._ask("path", a=a, b=b, leg=leg))

    def missing(self, seat: int, item: Upgrade | ShipKind | str) -> Resources:
        """The cards of `game.cost(item)` that a seat lacks.

        This reads the seat's hand, as `view(seat)` does, so show the answer to nobody else.
        """
        return cast(Resources, self._ask("missing", seat=seat, item=item))

    def exchange_rates(self, seat: int) -> dict[Resource, int]:
        """How many cards of each resource a seat gives the supply for one card.

        They are the active player's rates now, and another's at the start of their turn.
        """
        rates = cast(Resources, self._ask("exchange_rates", seat=seat))
        return {resource: rates[resource] for resource in Resource}

    def expected_income(self, seat: int) -> dict[Resource, float]:
        """The mean cards of each resource that one roll pays a seat, whoever rolls.

        It counts colonies, spaceports and the Green Folk's extra cards. It leaves out a short
        supply, the `relief` card, draws from the reserve pile and all that follows a 7.
        """
        means = cast("tuple[float, ...]", self._ask("expected_income", seat=seat))
        return dict(zip(Resource, means, strict=True))


class Game(game.Game[State, Move]):
    """CATAN Starfarers for three or four players.

    `offers_per_turn=0` switches trade between players off. After `max_turns` turns, each one
    player's, a game is truncated. `board` and `encounters` name built-in data.
    """

    __slots__ = ("_components",)

    name = "starfarers"
    _state_type = State

    def __init__(
        self,
        players: int = 4,
        *,
        setup: Setup | str = "beginners",
        offers_per_turn: int = 2,
        victory_points: int = 15,
        max_turns: int = 1000,
        board: str = "2019",
        encounters: str = "2019-1",
    ) -> None:
        super().__init__(
            players=players,
            setup=setup,
            offers_per_turn=offers_per_turn,
            victory_points=victory_points,
            max_turns=max_turns,
            board=board,
            encounters=encounters,
        )
        self._components = cast(Components, self._rules.components())

    @property
    def setup(self) -> Setup:
        """How the board is laid out."""
        return Setup(self.options["setup"])

    @property
    def offers_per_turn(self) -> int:
        """How many offers the active player may open in a turn."""
        return int(self.options["offers_per_turn"])

    @property
    def victory_points(self) -> int:
        """The points that win."""
        return int(self.options["victory_points"])

    @property
    def max_turns(self) -> int:
        """The turns after which a game is truncated."""
        return int(self.options["max_turns"])

    @property
    def board(self) -> Board:
        """The hexes, lanes, sectors and discs."""
        return self._components.board

    @property
    def intersections(self) -> tuple[Intersection, ...]:
        """All 320 intersections, in the order of the action ids."""
        return self.board.intersections

    @property
    def encounters(self) -> tuple[EncounterCard, ...]:
        """The 32 encounter cards, in order."""
        return self._components.encounters

    def cost(self, item: Upgrade | ShipKind | str) -> Resources:
        """The price of an upgrade, a kind of ship, a `"spaceport"` or a piece of `"fame"`."""
        return cast(Resources, self._rules.ask("cost", item=item))
