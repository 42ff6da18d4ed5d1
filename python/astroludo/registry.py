"""The games by name."""

import inspect
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Final

from astroludo import carcassonne, constellations, starfarers
from astroludo.errors import SetupError
from astroludo.game import Game

GAMES: Final[Mapping[str, type[Game]]] = MappingProxyType(
    {module.Game.name: module.Game for module in (carcassonne, constellations, starfarers)}
)
"""Each game's class, by its name."""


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
