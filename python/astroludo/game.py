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
    """Rules, options and components. It is immutable, and all its states share it."""

    __slots__ = ("_layouts", "_rules")

    name: ClassVar[str]
    """The name that `astroludo.make` and records know the game by."""

    _state_type: ClassVar[Callable[..., object]]

    def __init__(self, **options: object) -> None:
        self._rules = _native.Rules(self.name, _files.to_json(options))
        self._layouts: dict[int | None, ObservationLayout] = {}

    @property
    def num_players(self) -> int:
        """The number of seats."""
        return self._rules.num_players

    @property
    def num_actions(self) -> int:
        """Every decision's action id is below this."""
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
        """Every option, ready for JSON. `make(game.name, **game.options)` equals the game."""
        return cast(dict[str, Any], json.loads(self._rules.options_json))

    @property
    def observation_layout(self) -> ObservationLayout:
        """The names, shapes and bounds of the parts of `state.observation(seat)`."""
        return self.layout()

    def layout(self, version: int | None = None) -> ObservationLayout:
        """The same for `state.observation(seat, layout=version)`. The default is the oldest."""
        version = None if version is None else to_int(version, "layout")
        if version not in self._layouts:
            self._layouts[version] = ObservationLayout._from_native(*self._rules.layout(version))
        return self._layouts[version]

    @property
    def heuristic_names(self) -> tuple[str, ...]:
        """What each number of `state.heuristics(seat)` is. They are the same under all options."""
        return tuple(self._rules.heuristic_names)

    @property
    def num_symmetries(self) -> int:
        """In how many ways `Samples.turned` can show a position: 4 in the tile games, else 1."""
        return self._rules.num_symmetries

    def new_state(self, seed: int | None = None, *, manual_chance: bool = False) -> StateT_co:
        """A new game. With `manual_chance` it rests at each die and draw for you to play."""
        return self._state(self._rules.new_state(seed, manual_chance))

    def state_from_dict(
        self, data: Mapping[str, Any], *, seed: int | None = None, manual_chance: bool = False
    ) -> StateT_co:
        """Loads a position from `state.to_dict()`. An impossible one is a `SetupError`."""
        return self._state(self._rules.load_position(_files.to_json(data), seed, manual_chance))

    def parse_move(self, text: str) -> MoveT_co:
        """The typed move that `text` spells, whether it is legal or not."""
        return cast(MoveT_co, self._rules.parse_move(text))

    def move_from_dict(self, data: object) -> MoveT_co:
        """The move whose `to_dict()` is `data`, legal or not. All else is a `NotationError`."""
        move_type = registry.package_of(self.name).Move
        return cast(MoveT_co, _move_data.read_move(data, move_type, self.parse_move))

    def describe(self, event: Event, *, names: Sequence[str] | None = None) -> str:
        """The event as the terminal tells it, with `names` by seat. Empty if that skips it."""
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
