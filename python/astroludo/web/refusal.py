"""Requests that cannot be met, and reading the fields of those that can."""

from collections.abc import Mapping
from typing import Any, TypeVar

_T = TypeVar("_T")

_KINDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}


class Refusal(Exception):
    """Its message is for the person at the page. Nothing has been changed."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


def field(data: Mapping[str, Any], name: str, kind: type[_T]) -> _T:
    """A field that a request must have."""
    if (value := optional_field(data, name, kind)) is None:
        raise Refusal(f"the request lacks {name}")
    return value


def optional_field(data: Mapping[str, Any], name: str, kind: type[_T]) -> _T | None:
    """A field that may be null, or left out."""
    value = data.get(name)
    if value is None or type(value) is kind:
        return value
    raise Refusal(f"{name} must be {_KINDS.get(kind, 'an object')}")


def shortened(text: str) -> str:
    """Someone's text, quoted, and short enough for a message."""
    return repr(text if len(text) <= 64 else f"{text[:64]}…")
