"""The games by name, and the optional modules in their folders."""

import sys
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from types import MappingProxyType, ModuleType
from typing import TYPE_CHECKING, Any, Final

from astroludo import _native, _options
from astroludo.errors import SetupError

if TYPE_CHECKING:
    from astroludo.game import Game

_games: dict[str, type["Game"]] = {}
_packages: dict[str, ModuleType] = {}

GAMES: Final[Mapping[str, type["Game"]]] = MappingProxyType(_games)
"""Each game's class, by its name."""


def register(package_name: str) -> None:
    """Joins a game's package to its rules in the engine. The package's last line calls it."""
    package = sys.modules[package_name]
    name = package.Game.name
    _games[name], _packages[name] = package.Game, package
    _native.register(name, package)
    for class_name, conditions, template in _native.spellings(name):
        getattr(package, class_name)._add_spelling(conditions, template)


def package_of(name: str) -> ModuleType:
    """The package that holds the named game's classes."""
    return _packages[name]


def make(name: str, /, **options: Any) -> "Game":
    """`astroludo.make`, for the modules that the games themselves import."""
    game_type = GAMES.get(str(name).strip().lower())
    if game_type is None:
        raise SetupError(f"unknown game {name!r}: use one of {', '.join(GAMES)}")
    _options.check_names(game_type, name, options)
    return game_type(**options)


@cache
def optional_module(name: str, module: str) -> ModuleType | None:
    """Imports a module such as `ui.text` from the named game's folder, if that has one."""
    path = f"astroludo.{name}.{module}"
    try:
        return import_module(path)
    except ModuleNotFoundError as fault:
        # A module that is there, but lacks something that it imports, must not pass for absent.
        if not f"{path}.".startswith(f"{fault.name}."):
            raise
        return None
