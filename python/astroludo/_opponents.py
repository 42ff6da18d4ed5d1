"""The seats of a caller and of the bots that it plays against."""

import json
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from astroludo._arguments import to_int
from astroludo.bots import Expert, Greedy, Random, Search
from astroludo.errors import SetupError
from astroludo.game import Game
from astroludo.match.referee import check_bot
from astroludo.network import Network

_Bot = TypeVar("_Bot")

_DESCRIBE: dict[type, Callable[[Any, Game], object]] = {
    Random: lambda bot, game: "random",
    Greedy: lambda bot, game: "greedy",
    Search: lambda bot, game: _search_settings(bot, bot),
    Expert: lambda bot, game: _search_settings(bot, bot._search(game)),
}


def one_for_each_seat(game: Game, opponents: _Bot | Sequence[_Bot]) -> tuple[_Bot, ...]:
    """The bots in turn order after the caller, from one for all the other seats or a list."""
    others = game.num_players - 1
    is_list = isinstance(opponents, Sequence) and not isinstance(opponents, str)
    bots: Any = opponents if is_list else [opponents] * others
    for bot in bots:
        check_bot(bot)
    if len(bots) != others:
        raise SetupError(f"opponents must be one bot or a list of {others}, not of {len(bots)}")
    return tuple(bots)


def to_seat(game: Game, seat: int | None) -> int | None:
    seat = None if seat is None else to_int(seat, "seat")
    if seat is not None and not 0 <= seat < game.num_players:
        raise SetupError(f"seat must be 0 to {game.num_players - 1}, not {seat}")
    return seat


def for_the_engine(bot: object, game: Game) -> object:
    """A built-in bot as JSON data. A subclass is refused too, since it may choose otherwise."""
    if type(bot) not in _DESCRIBE:
        raise TypeError(
            f"{type(bot).__name__} is not a built-in bot: these opponents play in Rust, so each"
            f" must be one of {', '.join(kind.__name__ for kind in _DESCRIBE)}."
            " Your own can play in a Batch without opponents, or in the Gymnasium adapter's Env"
        )
    return _DESCRIBE[type(bot)](bot, game)


def _search_settings(bot: object, search: Search) -> dict[str, object]:
    evaluator = search.evaluator
    if search.seconds is not None or search.noise or callable(evaluator):
        raise SetupError(
            f"{bot!r} cannot be an opponent here, where games run in Rust and depend on the seed"
            " alone: give it only simulations and exploration, and no evaluator but a Network"
        )
    simulations = None if search.simulations is None else int(search.simulations)
    settings = {"simulations": simulations, "exploration": float(search.exploration)}
    if isinstance(evaluator, Network):
        return {"guided": {**settings, "network": json.loads(evaluator.to_json())}}
    return {"search": settings}
