"""A strategy for games with their options."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, overload

from hypothesis import strategies as st

from astroludo import GAMES, Game, SetupError, carcassonne, constellations, make, starfarers
from astroludo.testing.components import card_sets, tile_sets

GameT = TypeVar("GameT", bound=Game[Any, Any])

_Options = dict[str, Any]

_REBELS, _EMPIRE = ("red", "green"), ("black", "white")


@overload
def games(game: type[GameT], /, **options: object) -> st.SearchStrategy[GameT]: ...
@overload
def games(game: str | None = None, /, **options: object) -> st.SearchStrategy[Game]: ...
def games(game: type[Game] | str | None = None, /, **options: object) -> st.SearchStrategy[Game]:
    """Games of one name or class, or of all, with any options and components.

    A keyword fixes that option to a value, or draws it from a strategy. The others are drawn to
    suit it, and shrink toward their defaults.
    """
    if game is None:
        if options:
            raise SetupError("options belong to one game: name it, as in games('carcassonne', ...)")
        return st.one_of([games(name) for name in GAMES])
    if not isinstance(game, str) and game not in GAMES.values():
        raise TypeError(f"games takes a game's name or class, not {game!r}")
    name = make(game).name if isinstance(game, str) else game.name
    known = inspect.signature(GAMES[name]).parameters
    if unknown := [option for option in options if option not in known]:
        raise SetupError(f"unknown option {unknown[0]!r}: {name} takes {', '.join(known)}")
    return _games(name, options)


@st.composite
def _games(draw: st.DrawFn, name: str, fixed: _Options) -> Game:
    options = {
        option: draw(value) if isinstance(value, st.SearchStrategy) else value
        for option, value in fixed.items()
    }

    def choose(option: str, strategy: st.SearchStrategy[Any]) -> Any:
        if option not in options:
            options[option] = draw(strategy)
        return options[option]

    try:
        _FILL[name](choose, options)
    except (TypeError, ValueError):
        # A faulty option trips the choice of the others. The game can say which it is.
        make(name, **options)
        raise
    return make(name, **options)


_Choose = Callable[[str, st.SearchStrategy[Any]], Any]


def _carcassonne(choose: _Choose, fixed: _Options) -> None:
    colors = fixed.get("colors")
    seats = [len(colors)] if colors else [4] if fixed.get("teams") else [2, 3, 4, 5]
    players = choose("players", st.sampled_from(seats))
    teams = choose("teams", st.booleans() if players == 4 and not colors else st.just(False))
    any_order = st.permutations(list(carcassonne.Color)).map(lambda order: order[:players])
    choose("colors", _team_colors() if teams else any_order)
    choose("unplaceable", st.sampled_from(carcassonne.Unplaceable))
    choose("tiles", st.just("standin-1") | st.just("classic-shapes") | tile_sets())


@st.composite
def _team_colors(draw: st.DrawFn) -> Sequence[str]:
    first, second = (draw(st.permutations(it)) for it in draw(st.permutations([_REBELS, _EMPIRE])))
    return first[0], second[0], first[1], second[1]


def _constellations(choose: _Choose, fixed: _Options) -> None:
    cards = choose("cards", st.just("standin-1") | card_sets())
    total = sum(card.count for card in constellations.Game(cards=cards).cards.cards)
    # Each player is dealt three cards, and one lies on the table.
    choose("players", st.integers(2, min(4, (total - 1) // 3)))


def _starfarers(choose: _Choose, fixed: _Options) -> None:
    choose("players", st.sampled_from([4, 3]))
    choose("setup", st.sampled_from(starfarers.Setup))
    choose("offers_per_turn", st.sampled_from([2, 0, 1, 3]))
    choose("victory_points", st.just(15) | st.integers(5, 15))
    choose("max_turns", st.sampled_from([1000, 1000, 1000, 100, 10, 1]))


_FILL: dict[str, Callable[[_Choose, _Options], None]] = {
    "carcassonne": _carcassonne,
    "constellations": _constellations,
    "starfarers": _starfarers,
}
