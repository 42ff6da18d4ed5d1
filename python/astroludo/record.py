"""A game as its options and the text of its steps."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, cast

from astroludo import _files, _native, registry
from astroludo._arguments import require
from astroludo.errors import RecordError
from astroludo.game import Game

if TYPE_CHECKING:
    from astroludo.state import State


@dataclass(frozen=True, slots=True)
class Record:
    """Every step of a game, chance included. Only `replay` checks that the steps are legal."""

    game: Game
    steps: tuple[str, ...] = ()
    start: Mapping[str, Any] | None = field(default=None, hash=False)
    """The starting position as `State.to_dict` gives it, if it is not the usual one."""

    def __post_init__(self) -> None:
        require(self.game, Game, "game")
        if isinstance(cast(object, self.steps), str | bytes):
            raise TypeError("steps must be a sequence of moves, not one string")
        object.__setattr__(self, "steps", tuple(map(str, self.steps)))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Record:
        """Reads a file that `save` wrote, or that someone typed."""
        with _files.reading(path, _native.MAX_RECORD_BYTES, RecordError) as text:
            return cls.from_json(text)

    @classmethod
    def from_json(cls, text: str) -> Record:
        """Reads the text of a record."""
        _native.check_record_size(text)
        return cls._read(text)

    @classmethod
    def _read(cls, text: str) -> Record:
        name, options, start, steps = _native.read_record(text)
        game = registry.make(name, **json.loads(options))
        return cls(game, tuple(steps), None if start is None else json.loads(start))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the record, atomically."""
        _files.write(path, self.to_json() + "\n")

    def to_json(self) -> str:
        """The text of the record, one step to a line. One too long to be read again is refused."""
        text = self._write()
        _native.check_record_size(text + "\n")
        return text

    def _write(self) -> str:
        return self.game._rules.write_record(self._start_json(), self.steps)

    def replay(self, upto: int | None = None) -> State:
        """Checks and applies the first `upto` steps, or all. The state has manual chance."""
        if upto is not None and not 0 <= operator.index(upto) <= len(self.steps):
            raise RecordError(f"cannot replay {upto} steps: the record has {len(self.steps)}")
        return self.game._state(self.game._rules.replay(self._start_json(), self.steps[:upto]))

    def _start_json(self) -> str | None:
        return None if self.start is None else _files.to_json(self.start)

    def __reduce__(self) -> tuple[Callable[[str], Record], tuple[str]]:
        return _unpickle, (self._write(),)

    def __repr__(self) -> str:
        return f"<Record of {self.game!r}: {len(self.steps)} steps>"


def _unpickle(text: str) -> Record:
    return Record._read(text)
