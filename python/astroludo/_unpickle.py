"""What pickles call. Stored pickles name these functions, so they never move or change."""

import json
from typing import TYPE_CHECKING

import astroludo

if TYPE_CHECKING:
    from astroludo import Game, Record, State


def game(name: str, options_json: str) -> "Game":
    return astroludo.make(name, **json.loads(options_json))


def state(game: "Game", text: str) -> "State":
    return game._state(game._rules.unpickle(text))


def record(text: str) -> "Record":
    return astroludo.Record.from_json(text)
