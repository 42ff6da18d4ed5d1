"""The names that pickles call. Stored pickles hold them, so they never move or change."""

from astroludo.batch import _unpickle as batch
from astroludo.game import _unpickle as game
from astroludo.network import _unpickle as network
from astroludo.record import _unpickle as record
from astroludo.state import _unpickle as state

__all__ = ["batch", "game", "network", "record", "state"]

# Pickle writes a function as these two attributes, wherever its code is kept.
for _name in __all__:
    globals()[_name].__module__, globals()[_name].__qualname__ = __name__, _name
