"""The bases of moves, events, views and components: frozen dataclasses that Rust fills in."""

import dataclasses
import re
from collections.abc import Iterable
from enum import Enum, StrEnum
from functools import lru_cache
from types import MemberDescriptorType
from typing import TYPE_CHECKING, Any, ClassVar, Self

from astroludo import _native

_LITERALS = {"None": None, "true": True, "false": False}
_MAX_CLASSES = 1024
"""Far above the library's own. It keeps classes that a program makes on the fly from piling up."""


class Value:
    """Frozen data that compares by its fields, pickles, and converts to JSON."""

    __slots__ = ()

    if TYPE_CHECKING:
        __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain dicts, lists, strings and numbers."""
        if isinstance(recipe := _RECIPES[type(self)], _native.DictRecipe):
            return recipe.follow(self, _RECIPES)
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
        return {"type": _tag(type(self).__name__), **super().to_dict()}


class Move(Tagged):
    """A decision or a chance outcome of any game. `str(move)` is its notation.

    Each game has a frozen dataclass for each kind of move, with enums for closed sets and tuples
    for lists. Moves hash, pickle and work in `match`. A game's own `Move` is the union of its
    classes, so a type checker can tell whether a `match` is complete.

    Examples:
        >>> from astroludo.carcassonne import Place
        >>> move = Place(cell=(1, 0), rotation=90)
        >>> str(move)
        'place 1,0 90'
        >>> move.to_dict()
        {'type': 'place', 'cell': [1, 0], 'rotation': 90}
    """

    __slots__ = ()

    _spellings: ClassVar[tuple[tuple[dict[str, object], str], ...]] = ()
    """From the engine's table: the values that some fields must have, and the template then."""

    @classmethod
    def _add_spelling(cls, conditions: Iterable[tuple[str, str]], template: str) -> None:
        wanted: dict[str, object] = {field: _LITERALS[value] for field, value in conditions}
        cls._spellings += ((wanted, template),)

    def _template(self) -> str | None:
        for wanted, template in self._spellings:
            if not wanted or all(_is(getattr(self, it), value) for it, value in wanted.items()):
                return template
        return None

    def __str__(self) -> str:
        template = self._template()
        return repr(self) if template is None else template.format_map(_Spelled(self))


class Event(Tagged):
    """Something that a step caused, such as a tile being placed or points being scored.

    As with `Move`, each game has a frozen dataclass for each kind, and their union as its own
    `Event`. A field that the viewer did not see is `None`.
    """

    __slots__ = ()


class View(Value):
    """What one viewer may know of a position, from `State.view`.

    Each game's subclass is a frozen dataclass that holds the board, the pieces and the hands.
    """

    __slots__ = ()


class _Spelled:
    """A move as a template reads it, or one of its fields that holds several numbers."""

    __slots__ = ("_value",)

    def __init__(self, value: Any) -> None:
        self._value = value

    def __getitem__(self, name: str) -> object:
        field = getattr(self._value, name)
        is_several = hasattr(field, "__iter__") and not isinstance(field, str)
        return _Spelled(field) if is_several else field

    def __format__(self, flags: str) -> str:
        return (" " if flags == "#" else ",").join(map(str, self._value))


def _is(field: object, wanted: object) -> bool:
    return field is None if wanted is None else bool(field) == wanted


@lru_cache(_MAX_CLASSES)
def _tag(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


def _plain(value: object) -> object:
    if isinstance(value, Value):
        return value.to_dict()
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return value.value if isinstance(value, Enum) else value


class _Recipes(dict[type, object]):
    """By class, the fastest way to do what `_plain` does: a `DictRecipe`, a dict, or `_plain`."""

    def __missing__(self, cls: type) -> object:
        def definers(name: str) -> list[type]:
            return [base for base in cls.__mro__ if name in vars(base)]

        recipe: object = _plain
        if dataclasses.is_dataclass(cls) and definers("to_dict") in ([Value], [Tagged, Value]):
            names = [field.name for field in dataclasses.fields(cls)]
            if all(isinstance(getattr(cls, it, None), MemberDescriptorType) for it in names):
                tag = {"type": _tag(cls.__name__)} if issubclass(cls, Tagged) else {}
                recipe = _native.DictRecipe(cls, tag | dict.fromkeys(names), names)
        elif issubclass(cls, StrEnum) and definers("_missing_") == [Enum]:
            recipe = {member: _plain(member) for member in cls}
        if len(self) >= _MAX_CLASSES:
            self.clear()
        self[cls] = recipe
        return recipe


_RECIPES = _Recipes()
