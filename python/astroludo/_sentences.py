"""`Game.describe`. It finds the game's narrator by name, since `ui` imports `Game`."""

import copy
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

from astroludo import registry
from astroludo._arguments import require, to_tuple
from astroludo.errors import SetupError
from astroludo.values import Event


def describe(game: Hashable, name: str, event: Event, names: Iterable[str] | None) -> str:
    """The sentence for an event of `game`, which is called `name`."""
    if not isinstance(event, registry.package_of(name).Event):
        kind = f"{type(event).__module__}.{type(event).__name__}".removeprefix("builtins.")
        raise TypeError(f"event must be an event of {name}, not {kind}")
    narrator = _narrator(game, name)
    if names is not None:
        names, players = to_tuple(names, "names"), len(narrator.names)
        for each in names:
            require(each, str, "each name")
        if len(names) != players:
            raise SetupError(f"{players} players need as many names, not {len(names)}")
        # Other threads share the cached one.
        narrator = copy.copy(narrator)
        narrator.names = names
    try:
        return str(narrator.tell(event))
    except IndexError:
        raise SetupError(f"{event!r} cannot happen in {game!r}") from None


@lru_cache(maxsize=8)
def _narrator(game: Hashable, name: str) -> Any:
    if (module := registry.optional_module(name, "ui.narration")) is None:
        raise SetupError(
            f"{name} has no words for its events: there is no module astroludo.{name}.ui.narration"
        )
    return module.Narrator(game)
