"""The bases of moves, events, views and components: frozen dataclasses that Rust fills in."""

import dataclasses
import re
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar, Self


class Value:
    """Frozen data that compares by its fields, pickles, and converts to JSON."""

    __slots__ = ()

    if TYPE_CHECKING:
        __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain dicts, lists, strings and numbers."""
        return {name: _plain(value) for name, value in self._fields().items()}

    def _fields(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        # Through the constructor, so that old pickles open once a class gains a default field.
        return type(self), tuple(self._fields().values())


class Tagged(Value):
    """One of several classes that can stand in the same place."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """The fields, and the class's name in snake case under `"type"`."""
        tag = re.sub(r"(?<!^)(?=[A-Z])", "_", type(self).__name__).lower()
        return {"type": tag, **super().to_dict()}


class Move(Tagged):
    """A decision or a chance outcome of any game. `str(move)` is its notation."""

    __slots__ = ()


class Event(Tagged):
    """Something that a step caused, in any game."""

    __slots__ = ()


class View(Value):
    """What one viewer may know of a position, in any game."""

    __slots__ = ()


def _plain(value: object) -> object:
    if isinstance(value, Value):
        return value.to_dict()
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return value.value if isinstance(value, Enum) else value
