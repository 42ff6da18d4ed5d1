"""Where a tile's sides lie once it is turned."""

_SIDES = "NESW"


def turned_sides(letters: str, rotation: int) -> list[str]:
    """The sides after a clockwise turn by `rotation` degrees."""
    return [_SIDES[(_SIDES.index(side) + rotation // 90) % 4] for side in letters]
