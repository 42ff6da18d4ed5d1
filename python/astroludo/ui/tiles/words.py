"""The sentences about drawing and laying tiles."""

from astroludo.tabletop import Cell, cell_text

PLACE_NOTATION = ("place 1,-2 90", "lay the tile at x,y, turned clockwise")
PASS_NOTATION = ("pass", "deploy no meeple")


def spot_text(cell: Cell, edge: str | None) -> str:
    """`1,0 W`, or the cell alone for what lies in its middle."""
    return cell_text(cell) + (f" {edge}" if edge else "")


def discarded(tile: str) -> str:
    """Tells of a tile that leaves the game."""
    return f"The tile {tile} fits nowhere, and was discarded."


def placed(name: str, tile: str, cell: Cell, rotation: int) -> str:
    """Tells of a tile that was laid."""
    turned = f", turned {rotation} degrees" if rotation else ""
    return f"{name} placed {tile} at {cell_text(cell)}{turned}."


def due(name: str, phase: str, drawn: str | None, last: Cell) -> str:
    """What a player is to do in the phase `draw`, `place` or `deploy`."""
    tasks = {
        "draw": "draw a tile",
        "place": f"place {drawn}",
        "deploy": f"deploy a meeple from {cell_text(last)}, or pass",
    }
    return f"{name} to {tasks[phase]}."
