"""Strategies for valid tile and card sets."""

from hypothesis import strategies as st

from astroludo import SetupError
from astroludo._conversions import to_int
from astroludo.carcassonne import Faction, Part, Planet, Tile, TileSet
from astroludo.constellations import Card, CardSet, Color

_MAX_PIECES = 128
_MAX_KINDS = 12
_DEAL_FOR_TWO = 7
_DEAL_FOR_FOUR = 13

_SYMBOLS = st.lists(st.sampled_from(Faction), max_size=2).map(tuple)
_PLANETS = st.none() | st.builds(Planet, _SYMBOLS)
_COLORS = st.sampled_from(Color)


def tile_sets(*, min_tiles: int = 2, max_tiles: int = 80) -> st.SearchStrategy[TileSet]:
    """Carcassonne tile sets, with tiles that no printed set has and tiles that may fit nowhere."""
    return _tile_sets(*_sizes("tiles", 1, min_tiles, max_tiles))


def card_sets(
    *, min_cards: int = _DEAL_FOR_FOUR, max_cards: int = 60
) -> st.SearchStrategy[CardSet]:
    """Constellations card sets. By default each has enough cards for four players."""
    return _card_sets(*_sizes("cards", _DEAL_FOR_TWO, min_cards, max_cards))


def _sizes(noun: str, floor: int, least: int, most: int) -> tuple[int, int]:
    least, most = to_int(least, f"min_{noun}"), to_int(most, f"max_{noun}")
    if not floor <= least <= most <= _MAX_PIECES:
        raise SetupError(
            f"min_{noun} and max_{noun} must be in order, from {floor} to {_MAX_PIECES},"
            f" not {least} and {most}"
        )
    return least, most


@st.composite
def _tile_sets(draw: st.DrawFn, least: int, most: int) -> TileSet:
    counts = enumerate(_draw_counts(draw, least, most))
    tiles = tuple(_draw_tile(draw, f"t{kind}", count) for kind, count in counts)
    return TileSet("generated", draw(st.sampled_from(tiles)).name, tiles)


@st.composite
def _card_sets(draw: st.DrawFn, least: int, most: int) -> CardSet:
    faces = st.tuples(_COLORS, _COLORS, _COLORS, _COLORS)
    counts = enumerate(_draw_counts(draw, least, most))
    cards = tuple(Card(f"c{kind}", draw(faces), count) for kind, count in counts)
    return CardSet("generated", draw(st.sampled_from(cards)).name, cards)


def _draw_counts(draw: st.DrawFn, least: int, most: int) -> list[int]:
    """The copies of each kind: at least one, and `least` to `most` in all."""
    total = draw(st.integers(least, most))
    shares = draw(st.lists(st.integers(1, 4), min_size=1, max_size=min(total, _MAX_KINDS)))
    counts = [1 + (total - len(shares)) * share // sum(shares) for share in shares]
    counts[0] += total - sum(counts)
    return counts


def _draw_tile(draw: st.DrawFn, name: str, count: int) -> Tile:
    routes: list[str] = []
    fields: list[str] = []
    for side in "NESW":
        parts = draw(st.sampled_from((None, routes, fields)))
        if parts is None:
            continue
        # A route has two ends at most. The last choice starts a part of its own.
        joinable = [at for at, sides in enumerate(parts) if parts is fields or len(sides) < 2]
        at = draw(st.sampled_from([*joinable, None]))
        if at is None:
            parts.append(side)
        else:
            parts[at] += side
    return Tile(
        name,
        count,
        routes=tuple(Part(sides, draw(_SYMBOLS)) for sides in routes),
        fields=tuple(Part(sides, draw(_SYMBOLS)) for sides in fields),
        planet=draw(_PLANETS),
    )
