"""Strategies for valid tile and card sets."""

from astroludo.carcassonne._testing import tile_sets
from astroludo.carcassonne_classic._testing import tile_sets as classic_tile_sets
from astroludo.constellations._testing import card_sets

__all__ = ["card_sets", "classic_tile_sets", "tile_sets"]
