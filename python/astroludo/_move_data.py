"""Reads a move from JSON data that nobody vouches for.

The annotations of the move's class say what its fields hold. The engine then reads the move's text,
and must arrive at the same move.
"""

import dataclasses
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from astroludo.errors import NotationError
from astroludo.values import Move, Tagged, Value, _tag

# Far above what any move holds. The engine knows each field's true range.
_MAX_ITEMS = 16
_MAX_LETTERS = 200
_MAX_NUMBER = 10**9
_SHOWN_LETTERS = 40

_JSON_NAMES: dict[type, str] = {
    NoneType: "null",
    bool: "true or false",
    int: "a whole number",
    float: "a decimal number",
    str: "text",
    list: "a list",
    dict: "an object",
}


def read_move(data: object, move_type: object, parse: Callable[[str], Move]) -> Move:
    """The engine's own move whose `to_dict()` is `data`. `move_type` is a game's union of moves."""
    claimed: Move = _read(data, move_type, "move")
    try:
        move = parse(str(claimed))
    except NotationError as fault:
        raise NotationError(f"move: {fault}") from None
    if move != claimed:
        own, given = move.to_dict(), claimed.to_dict()
        key = next(key for key in own if own[key] != given[key])
        raise NotationError(f"move.{key} must be written {own[key]!r} to mean {str(move)!r}")
    return move


def _read(data: object, hint: Any, path: str) -> Any:
    """It recurses along the annotation and not along the data, whose depth so does not matter."""
    if get_origin(hint) in (Union, UnionType):
        return _read_union(data, get_args(hint), path)
    if get_origin(hint) is tuple:
        return _read_tuple(data, get_args(hint), path)
    if issubclass(hint, Value):
        return _read_value(data, (hint,), path)
    if issubclass(hint, Enum):
        return _choose(data, {member.value: member for member in hint}, path)
    if not isinstance(data, hint) or isinstance(data, bool) != (hint is bool):
        raise _wrong_type(data, hint, path)
    if isinstance(data, int) and abs(data) > _MAX_NUMBER:
        raise NotationError(f"{path} is out of range")
    if isinstance(data, str) and len(data) > _MAX_LETTERS:
        raise NotationError(f"{path} has more than {_MAX_LETTERS} characters")
    if isinstance(data, str) and data.split() != [data]:
        raise NotationError(f"{path} must be one word, not {_shown(data)}")
    return data


def _read_union(data: object, members: tuple[Any, ...], path: str) -> object:
    if data is None and NoneType in members:
        return None
    members = tuple(member for member in members if member is not NoneType)
    if len(members) == 1:
        return _read(data, members[0], path)
    return _read_value(data, members, path)


def _read_tuple(data: object, hints: tuple[Any, ...], path: str) -> tuple[object, ...]:
    if not isinstance(data, list | tuple):
        raise _wrong_type(data, list, path)
    if hints[-1] is ...:
        if len(data) > _MAX_ITEMS:
            raise NotationError(f"{path} has more than {_MAX_ITEMS} items")
        hints = hints[:1] * len(data)
    if len(data) != len(hints):
        raise NotationError(f"{path} must have {len(hints)} items, not {len(data)}")
    return tuple(_read(data[index], hint, f"{path}[{index}]") for index, hint in enumerate(hints))


def _read_value(data: object, classes: tuple[Any, ...], path: str) -> object:
    """One of `classes`, which are tagged if there are several."""
    if not isinstance(data, Mapping):
        raise _wrong_type(data, dict, path)
    cls, keys = classes[0], []
    if issubclass(cls, Tagged):
        if "type" not in data:
            raise NotationError(f"{path} lacks the key 'type'")
        cls, keys = _choose(data["type"], _by_tag(classes), f"{path}.type"), ["type"]
    hints = _field_hints(cls)
    keys += hints
    for key in data:
        if key not in keys:
            raise NotationError(f"{path} has the unknown key {_shown(key)}: use {', '.join(keys)}")
    for key in hints:
        if key not in data:
            raise NotationError(f"{path} lacks the key {key!r}")
    return cls(**{key: _read(data[key], hint, f"{path}.{key}") for key, hint in hints.items()})


def _choose(data: object, choices: Mapping[str, Any], path: str) -> Any:
    if not isinstance(data, str):
        raise _wrong_type(data, str, path)
    if data not in choices:
        raise NotationError(f"{path} cannot be {_shown(data)}: use one of {', '.join(choices)}")
    return choices[data]


@cache
def _by_tag(classes: tuple[Any, ...]) -> dict[str, type[Value]]:
    return {_tag(cls.__name__): cls for cls in classes}


@cache
def _field_hints(cls: Any) -> dict[str, Any]:
    hints = get_type_hints(cls)
    return {field.name: hints[field.name] for field in dataclasses.fields(cls)}


def _wrong_type(data: object, wanted: type, path: str) -> NotationError:
    return NotationError(f"{path} must be {_JSON_NAMES[wanted]}, not {_kind(data)}")


def _kind(data: object) -> str:
    return _JSON_NAMES.get(type(data)) or repr(type(data).__name__)


def _shown(data: object) -> str:
    """Short and on one line, with all that cannot be printed escaped."""
    if not isinstance(data, str):
        return f"({_kind(data)})"
    return repr(data[:_SHOWN_LETTERS]) + "..." * (len(data) > _SHOWN_LETTERS)
