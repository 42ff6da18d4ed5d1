"""What every game's rules object offers."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, cast

from astroludo import _files, _move_data, _native, _sentences, registry
from astroludo._arguments import to_int
from astroludo.observation import ObservationLayout
from astroludo.values import Event, Move

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    from astroludo.state import State

    StateT_co = TypeVar("StateT_co", bound=State, default=State, covariant=True)
    MoveT_co = TypeVar("MoveT_co", bound=Move, default=Move, covariant=True)
    GameT_co = TypeVar("GameT_co", bound="Game", default="Game", covariant=True)
else:
    from typing import TypeVar

    StateT_co = TypeVar("StateT_co", covariant=True)
    MoveT_co = TypeVar("MoveT_co", bound=Move, covariant=True)
    GameT_co = TypeVar("GameT_co", covariant=True)


class Game(Generic[StateT_co, MoveT_co]):
    """The rules of one game, with its options and components.

    Get one from `make`, or from a game's own class such as `starfarers.Game`. It is immutable and
    hashable, and equals any game with the same name and options. Build it once and reuse it,
    because its states share its cache of moves.

    Examples:
        >>> import astroludo
        >>> game = astroludo.make("constellations", players=3)
        >>> game.name, game.num_players
        ('constellations', 3)
        >>> astroludo.make(game.name, **game.options) == game
        True
    """

    __slots__ = ("_layouts", "_rules")

    name: ClassVar[str]
    """The name that `astroludo.make` and records know the game by."""

    _state_type: ClassVar[Callable[..., object]]

    def __init__(self, **options: object) -> None:
        self._rules = _native.Rules(self.name, _files.to_json(options))
        self._layouts: dict[int | None, ObservationLayout] = {}

    @property
    def num_players(self) -> int:
        """The number of seats. They count from 0, and seat 0 starts."""
        return self._rules.num_players

    @property
    def num_actions(self) -> int:
        """Every decision's action id is below this, so it is the width of a mask or a policy."""
        return self._rules.num_actions

    @property
    def num_chance_actions(self) -> int:
        """Every chance outcome's action id is below this."""
        return self._rules.num_chance_actions

    @property
    def max_decisions(self) -> int:
        """No game has more decisions than this."""
        return self._rules.max_decisions

    @property
    def options(self) -> dict[str, Any]:
        """Every option, in a fresh dict that is ready for JSON and for `make`."""
        return cast(dict[str, Any], json.loads(self._rules.options_json))

    @property
    def observation_layout(self) -> ObservationLayout:
        """The game's oldest layout, which `state.observation(seat)` uses by default."""
        return self.layout()

    def layout(self, version: int | None = None) -> ObservationLayout:
        """Describes the array that `state.observation(seat, layout=version)` returns.

        Args:
            version: 1 or 2. The default is the game's oldest, which is 1 in all games but classic
                Carcassonne. New code should ask for 2.

        Raises:
            SetupError: The game has no such layout.
        """
        version = None if version is None else to_int(version, "layout")
        if version not in self._layouts:
            self._layouts[version] = ObservationLayout._from_native(*self._rules.layout(version))
        return self._layouts[version]

    @property
    def heuristic_names(self) -> tuple[str, ...]:
        """The name of each number in `state.heuristics(seat)`.

        They are the same under all options. A later release may add some, so look them up by name.
        """
        return tuple(self._rules.heuristic_names)

    @property
    def num_symmetries(self) -> int:
        """In how many ways `Samples.turned` can show a position: 4 in the tile games, else 1."""
        return self._rules.num_symmetries

    def new_state(self, seed: int | None = None, *, manual_chance: bool = False) -> StateT_co:
        """Starts a game.

        The same seed and moves give the same game in every process, on every platform and in every
        release.

        Args:
            seed: From 0 to `2**64 - 1`. Without one the operating system picks, and `state.seed`
                tells which.
            manual_chance: Whether the state stops at each die, draw and reveal for you to play the
                outcome. By default it plays those itself, and stops only at decisions.

        Examples:
            >>> import astroludo
            >>> game = astroludo.make("carcassonne")
            >>> game.new_state(seed=1).history(astroludo.PUBLIC)
            ['draw cap']
            >>> game.new_state(manual_chance=True).is_chance
            True
        """
        return self._state(self._rules.new_state(seed, manual_chance))

    def state_from_dict(
        self, data: Mapping[str, Any], *, seed: int | None = None, manual_chance: bool = False
    ) -> StateT_co:
        """Checks and loads a position that `state.to_dict()` gave, or that you wrote.

        `seed` and `manual_chance` are as in `new_state`. The state's history starts at this
        position.

        Raises:
            SetupError: The position is malformed, belongs to another game or breaks an invariant.
        """
        return self._state(self._rules.load_position(_files.to_json(data), seed, manual_chance))

    def parse_move(self, text: str) -> MoveT_co:
        """The typed move that `text` spells, whether it is legal or not.

        Letter case and extra spaces do not matter, and a cell may be written `1,-2`, `1, -2` or
        `(1, -2)`.

        Raises:
            NotationError: The text is no move of this game.

        Examples:
            >>> import astroludo
            >>> astroludo.make("carcassonne").parse_move("Place (1, 0) 90")
            Place(cell=(1, 0), rotation=90)
        """
        return cast(MoveT_co, self._rules.parse_move(text))

    def move_from_dict(self, data: object) -> MoveT_co:
        """The move whose `to_dict()` is `data`, whether it is legal or not.

        This is safe to call on JSON from a client. It takes exactly what `to_dict()` gives: every
        key and no other, words in the same letter case, lists in the same order, and no `"1"`,
        `1.0` or `true` for `1`.

        Raises:
            NotationError: `data` is anything else, whatever its type. The message names the field,
                and can be printed safely.

        Examples:
            >>> import astroludo
            >>> game = astroludo.make("carcassonne")
            >>> game.move_from_dict({"type": "place", "cell": [1, 0], "rotation": 90})
            Place(cell=(1, 0), rotation=90)
        """
        move_type = registry.package_of(self.name).Move
        return cast(MoveT_co, _move_data.read_move(data, move_type, self.parse_move))

    def describe(self, event: Event, *, names: Sequence[str] | None = None) -> str:
        """An event as the sentence that the terminal game prints.

        The sentence tells all that the event holds. So to keep secrets, pass events from
        `state.events(viewer)` and not those from `state.play`. The result is `""` for an event that
        the terminal skips, such as most of Starfarers' `BranchReached`.

        Args:
            event: An event of this game.
            names: The players' names, by seat. They go in as they are, so escape the sentence for
                HTML.

        Examples:
            >>> import astroludo
            >>> game = astroludo.make("carcassonne")
            >>> event = game.new_state(seed=1).events(astroludo.PUBLIC)[0]
            >>> game.describe(event, names=["North", "South"])
            'North drew cap.'
        """
        return _sentences.describe(self, self.name, event, names)

    def _state(self, engine_state: _native.EngineState) -> StateT_co:
        return cast(StateT_co, type(self)._state_type(self, engine_state))

    def _identity(self) -> tuple[str, str]:
        return self.name, self._rules.options_json

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self is other or self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Callable[[str, str], "Game"], tuple[str, str]]:
        return _unpickle, self._identity()

    def __repr__(self) -> str:
        shown = (
            f"{key}=<set {value['name']!r}>" if isinstance(value, dict) else f"{key}={value!r}"
            for key, value in self.options.items()
        )
        return f"{self.name}.Game({', '.join(shown)})"


def _unpickle(name: str, options_json: str) -> Game:
    return registry.make(name, **json.loads(options_json))
