"""Strategies for valid tile and card sets."""

from astroludo.carcassonne._testing import tile_sets
from astroludo.constellations._testing import card_sets

__all__ = ["card_sets", "tile_sets"]
