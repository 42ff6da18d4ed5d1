"""What pickles call. Stored pickles name these functions, so they never move or change."""

import json
from typing import TYPE_CHECKING

import astroludo

if TYPE_CHECKING:
    from astroludo import Batch, Game, Record, State


def game(name: str, options_json: str) -> "Game":
    return astroludo.make(name, **json.loads(options_json))


def state(game: "Game", text: str) -> "State":
    return game._state(game._rules.unpickle(text))


def record(text: str) -> "Record":
    return astroludo.Record._read(text)


def batch(game: "Game", text: str) -> "Batch":
    return astroludo.Batch._around(game, astroludo._native.Batch.unpickle(game._rules, text))
