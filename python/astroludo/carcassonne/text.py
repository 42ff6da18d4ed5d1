"""The table as text for a terminal."""

from collections.abc import Sequence

from astroludo._grid import Block, grid_text
from astroludo.carcassonne.components import Color, Part, Size, Tile, TileSet
from astroludo.carcassonne.view import Phase, View

_SIDES = "NESW"
# A tile is three rows of five characters. These are (row, column).
_CENTER = (1, 2)
_EDGE = {"N": (0, 2), "E": (1, 4), "S": (2, 2), "W": (1, 0)}
_ROUTE = {"N": [(0, 2)], "E": [(1, 3), (1, 4)], "S": [(2, 2)], "W": [(1, 0), (1, 1)]}
_FIELD = {
    "N": [(0, 1), (0, 2), (0, 3)],
    "E": [(1, 4)],
    "S": [(2, 1), (2, 2), (2, 3)],
    "W": [(1, 0)],
}
_SYMBOL = {"N": (0, 1), "E": (2, 4), "S": (2, 1), "W": (0, 0), None: (1, 3)}

_LEGEND = "# field  -| route  x junction  @ planet  * symbol  a-e small meeple  A-E large"


def draw(view: View, tiles: TileSet, colors: Sequence[Color]) -> str:
    """The board, the scores and what happens next."""
    by_name = {tile.name: tile for tile in tiles.tiles}
    blocks = {it.cell: _tile_block(by_name[it.tile], it.rotation) for it in view.tiles}
    for meeple in view.meeples:
        row, column = _EDGE[meeple.side] if meeple.side else (1, 1)
        blocks[meeple.cell][row][column] = _letter(meeple.seat, meeple.size)

    lines = [grid_text(blocks), _LEGEND, ""]
    for seat, (color, supply) in enumerate(zip(colors, view.supplies, strict=True)):
        lines.append(
            f"seat {seat} ({_letter(seat, Size.SMALL)}) {color:<6} {view.scores[seat]:>4} points,"
            f" {supply.small} small and {supply.large} large in hand"
        )
    lines.append(_status(view))
    if view.drawn is not None:
        turned = [_tile_block(by_name[view.drawn], rotation) for rotation in (0, 90, 180, 270)]
        lines += ["   ".join("".join(block[row]) for block in turned) for row in range(3)]
        lines.append("  0       90     180     270")
    return "\n".join(lines)


def _letter(seat: int, size: Size) -> str:
    return chr(ord("A" if size is Size.LARGE else "a") + seat)


def _status(view: View) -> str:
    if view.phase is Phase.OVER:
        return "game over, won by " + " and ".join(f"seat {seat}" for seat in view.winners)
    left = f"{sum(entry.count for entry in view.remaining)} tiles left"
    if view.battle is not None:
        army = next(army for army in view.battle.armies if army.roll is None)
        kind = view.features[view.battle.feature].kind
        dice = "1 die" if army.dice == 1 else f"{army.dice} dice"
        return f"{left}; battle for a {kind}: seat {army.seats[0]} to roll {dice}"
    task = {
        Phase.DRAW: "draw",
        Phase.PLACE: f"place {view.drawn}",
        Phase.DEPLOY: "deploy at {},{} or pass".format(*view.tiles[-1].cell),
    }[view.phase]
    return f"{left}; seat {view.active} to {task}"


def _tile_block(tile: Tile, rotation: int) -> Block:
    block = [list(".   ."), list("     "), list(".   .")]

    def put(places: Sequence[tuple[int, int]], character: str) -> None:
        for row, column in places:
            block[row][column] = character

    def sides_of(part: Part) -> list[str]:
        return [_SIDES[(_SIDES.index(side) + rotation // 90) % 4] for side in part.sides]

    for field in tile.fields:
        sides = sides_of(field)
        for side in sides:
            put(_FIELD[side], "#")
        if len(sides) > 1:
            put([_CENTER], "#")
            put([(1, 1)] * ("W" in sides) + [(1, 3)] * ("E" in sides), "#")
    for route in tile.routes:
        sides = sorted(sides_of(route))
        for side in sides:
            put(_ROUTE[side], "|" if side in "NS" else "-")
        put([_CENTER], {"EW": "-", "NS": "|"}.get("".join(sides), "+" if sides[1:] else "x"))
    for part in (*tile.routes, *tile.fields):
        if part.symbols:
            put([_SYMBOL[sides_of(part)[0]]], "*")
    if tile.planet is not None:
        put([_CENTER], "@")
        put([_SYMBOL[None]] * bool(tile.planet.symbols), "*")
    return block
