"""The games by name."""

import inspect
import sys
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Final

from astroludo import _native
from astroludo.errors import SetupError
from astroludo.game import Game

_games: dict[str, type[Game]] = {}

GAMES: Final[Mapping[str, type[Game]]] = MappingProxyType(_games)
"""Each game's class, by its name."""


def register(package_name: str) -> None:
    """Joins a game's package to its rules in the engine. The package's last line calls it."""
    package = sys.modules[package_name]
    name = package.Game.name
    _games[name] = package.Game
    _native.register(name, package)
    for class_name, conditions, template in _native.spellings(name):
        getattr(package, class_name)._add_spelling(conditions, template)


def make(name: str, /, **options: Any) -> Game:
    """Builds a game by name, as in `make("carcassonne", players=3)`."""
    game_type = GAMES.get(str(name).strip().lower())
    if game_type is None:
        raise SetupError(f"unknown game {name!r}: use one of {', '.join(GAMES)}")
    known = inspect.signature(game_type).parameters
    for option in options:
        if option not in known:
            raise SetupError(f"unknown option {option!r}: {name} takes {', '.join(known)}")
    return game_type(**options)
