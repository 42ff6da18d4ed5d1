"""Property-based testing and fuzzing.

`shrink` and `fuzz` need nothing more. The strategies and `GameMachine` need Hypothesis, which the
`testing` extra installs, and import it when they are first used.
"""

import importlib
import importlib.util
from typing import TYPE_CHECKING

from astroludo.testing.fuzzing import Failure, FailureKind, FuzzReport, fuzz
from astroludo.testing.shrinking import shrink

if TYPE_CHECKING:
    from astroludo.testing.components import card_sets, classic_tile_sets, tile_sets
    from astroludo.testing.machine import GameMachine
    from astroludo.testing.options import games
    from astroludo.testing.positions import moves, states

__all__ = [
    "Failure",
    "FailureKind",
    "FuzzReport",
    "GameMachine",
    "card_sets",
    "classic_tile_sets",
    "fuzz",
    "games",
    "moves",
    "shrink",
    "states",
    "tile_sets",
]

_NEED_HYPOTHESIS = {
    "GameMachine": "machine",
    "card_sets": "components",
    "classic_tile_sets": "components",
    "games": "options",
    "moves": "positions",
    "states": "positions",
    "tile_sets": "components",
}

# Hidden from type checkers, which would otherwise accept any misspelled name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _NEED_HYPOTHESIS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if importlib.util.find_spec("hypothesis") is None:
            raise ModuleNotFoundError(
                f"{__name__}.{name} needs Hypothesis: install astroludo with its `testing` extra,"
                ' as in pip install ".[testing]"',
                name="hypothesis",
            )
        return getattr(importlib.import_module(f"{__name__}.{_NEED_HYPOTHESIS[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
