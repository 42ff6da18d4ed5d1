"""Who holds the farms of each tile on the table."""

from collections.abc import Mapping
from typing import TypeAlias

from astroludo.carcassonne_classic.components import FeatureKind, Tile
from astroludo.carcassonne_classic.ui.terrain import farm_index, unturned
from astroludo.carcassonne_classic.view import View
from astroludo.tabletop import Cell

Holders: TypeAlias = tuple[tuple[int, ...], ...]
"""The seats that own each of a tile's farms."""


def holdings(view: View, tiles: Mapping[str, Tile]) -> dict[Cell, Holders]:
    """The view's owners, by cell."""
    placed = {it.cell: (tiles[it.tile], it.rotation) for it in view.tiles}
    held: dict[Cell, list[tuple[int, ...]]]
    held = {cell: [()] * len(tile.farms) for cell, (tile, _) in placed.items()}
    for farm in (it for it in view.features if it.kind is FeatureKind.FARM and it.owners):
        for spot in farm.spots:
            tile, rotation = placed[spot.cell]
            assert spot.edge is not None
            held[spot.cell][farm_index(tile, unturned(spot.edge, rotation))] = farm.owners
    return {cell: tuple(owners) for cell, owners in held.items()}
