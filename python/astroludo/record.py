"""A game as its options and the text of its steps."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Generic, cast, overload

from astroludo import _files, _native, registry
from astroludo._arguments import require, to_int
from astroludo.errors import RecordError
from astroludo.game import Game, GameT_co, StateT_co

if TYPE_CHECKING:
    from astroludo.state import State


@dataclass(frozen=True, slots=True)
class Record(Generic[GameT_co]):
    """A game as its options and the text of every step, chance and secrets included.

    `State.record` makes one. It depends on neither the generator nor the action ids, so it is the
    form in which to store a game. Only `replay` checks that the steps are legal.

    Examples:
        >>> import astroludo
        >>> game = astroludo.make("carcassonne")
        >>> record = astroludo.Record(game, ("draw cap", "place 0,1 90", "pass"))
        >>> record.save("game.json")
        >>> astroludo.Record.load("game.json").replay(upto=2)
        <carcassonne.State: seat 0 to play, scores (0, 0)>
    """

    game: GameT_co
    """The rules that the game was played by."""
    steps: tuple[str, ...] = ()
    """Each step in the game's notation."""
    start: Mapping[str, Any] | None = field(default=None, hash=False)
    """The starting position as `State.to_dict` gives it, if it is not the usual one."""

    if not TYPE_CHECKING:
        # Calling `typing`'s own alias sets an attribute, which a frozen class with slots refuses.
        __class_getitem__ = classmethod(GenericAlias)

    def __post_init__(self) -> None:
        require(self.game, Game, "game")
        if isinstance(cast(object, self.steps), str | bytes):
            raise TypeError("steps must be a sequence of moves, not one string")
        object.__setattr__(self, "steps", tuple(map(str, self.steps)))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Record:
        """Reads a file that `save` wrote, or that someone typed.

        Raises:
            RecordError: The file is no record, or is past the limit of 64 MiB or 2,000,000 steps.
        """
        with _files.reading(path, _native.MAX_RECORD_BYTES, RecordError) as text:
            return cls.from_json(text)

    @classmethod
    def from_json(cls, text: str) -> Record:
        """Reads the text of a record, as `load` reads a file."""
        _native.check_record_size(text)
        return cls._read(text)

    @classmethod
    def _read(cls, text: str) -> Record:
        name, options, start, steps = _native.read_record(text)
        game = cast(GameT_co, registry.make(name, **json.loads(options)))
        return cls(game, tuple(steps), None if start is None else json.loads(start))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the record as JSON. A failure leaves an earlier file whole."""
        _files.write(path, self.to_json() + "\n")

    def to_json(self) -> str:
        """The text of the record, one step to a line.

        Raises:
            RecordError: It is too long to be read again. A pickle has no such limit.
        """
        text = self._write()
        _native.check_record_size(text + "\n")
        return text

    def _write(self) -> str:
        return self.game._rules.write_record(self._start_json(), self.steps)

    @overload
    def replay(self: Record[Game[StateT_co]], upto: int | None = None) -> StateT_co: ...
    @overload
    def replay(self, game: Game[StateT_co], upto: int | None = None) -> StateT_co: ...
    def replay(  # type: ignore[misc]  # `upto` may come first, by position
        self, game: Game | int | None = None, upto: int | None = None
    ) -> State:
        """Checks and plays the steps, and returns the state that they lead to.

        The state has manual chance. To play on with dice, take
        `state.copy(seed=..., manual_chance=False)`.

        Args:
            game: If given, the record must be of an equal game, and a type checker knows which
                game's `State` the result is.
            upto: How many steps to play, by default all. It may also come first: `replay(10)`.

        Raises:
            RecordError: A step is illegal, or the record is of another game or options. The message
                names the step, counting from 1, and the reason, or the difference.
        """
        if not isinstance(game, Game):
            if game is not None and (upto is not None or not hasattr(game, "__index__")):
                raise TypeError(f"replay takes a Game, upto or both, not a {type(game).__name__}")
            # A number in the first place is `upto`.
            upto = upto if game is None else game
            game = self.game
        if game != self.game:
            raise RecordError(_difference(self.game, game))
        if upto is not None and not 0 <= to_int(upto, "upto") <= len(self.steps):
            raise RecordError(f"cannot replay {upto} steps: the record has {len(self.steps)}")
        return game._state(game._rules.replay(self._start_json(), self.steps[:upto]))

    def _start_json(self) -> str | None:
        return None if self.start is None else _files.to_json(self.start)

    def __reduce__(self) -> tuple[Callable[[str], Record], tuple[str]]:
        return _unpickle, (self._write(),)

    def __repr__(self) -> str:
        return f"<Record of {self.game!r}: {len(self.steps)} steps>"


def _difference(recorded: Game, wanted: Game) -> str:
    if recorded.name != wanted.name:
        return f"the record is of {recorded.name}, not {wanted.name}"

    def shown(option: object) -> str:
        return f"the set {option['name']!r}" if isinstance(option, dict) else repr(option)

    faults, had, wants = [], recorded.options, wanted.options
    for key in had | wants:
        if had.get(key) != wants.get(key):
            ours, theirs = shown(had.get(key)), shown(wants.get(key))
            theirs = "another set of that name" if ours == theirs else theirs
            faults.append(f"{key} is {ours} in the record, but {theirs} in the game")
    return "; ".join(faults)


def _unpickle(text: str) -> Record:
    return Record._read(text)
