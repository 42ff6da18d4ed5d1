"""Game options as OpenSpiel parameters, which must survive the trip through a game string.

That string has no quoting, and reads whatever looks like a number as one. So a value that is no
int, bool or plain word is written as percent-encoded JSON.
"""

import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, unquote

from astroludo import SetupError

_WORD = re.compile(r"(?!(true|false)$)[a-z][a-z0-9_-]*")


def from_options(options: Mapping[str, Any]) -> dict[str, int | str]:
    return {name: _encode(value) for name, value in options.items()}


def to_options(parameters: Mapping[str, int | str]) -> dict[str, Any]:
    return {name: _decode(name, value) for name, value in parameters.items()}


def _encode(value: object) -> int | str:
    if value is None:
        return ""
    if isinstance(value, int) or (isinstance(value, str) and _WORD.fullmatch(value)):
        return value
    return quote(json.dumps(value, separators=(",", ":")), safe="")


def _decode(name: str, value: int | str) -> object:
    if isinstance(value, str) and value.startswith("%"):
        try:
            return json.loads(unquote(value))
        except (ValueError, RecursionError) as fault:
            raise SetupError(f"{name} is not percent-encoded JSON: {fault}") from None
    return None if value == "" else value
