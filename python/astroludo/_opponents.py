"""The seats of a caller and of the bots that it plays against."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from astroludo._arguments import to_int
from astroludo.bots import Greedy, Random, Search
from astroludo.errors import SetupError
from astroludo.game import Game
from astroludo.match.referee import check_bot

_Bot = TypeVar("_Bot")

_DESCRIBE: dict[type, Callable[[Any], object]] = {
    Random: lambda bot: "random",
    Greedy: lambda bot: "greedy",
    Search: lambda bot: {"search": _search_settings(bot)},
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


def for_the_engine(bot: object) -> object:
    """A built-in bot as JSON data. A subclass is refused too, since it may choose otherwise."""
    if type(bot) not in _DESCRIBE:
        raise TypeError(
            f"{type(bot).__name__} is not a built-in bot: these opponents play in Rust, so each"
            f" must be one of {', '.join(kind.__name__ for kind in _DESCRIBE)}."
            " Your own can play in a Batch without opponents, or in the Gymnasium adapter's Env"
        )
    return _DESCRIBE[type(bot)](bot)


def _search_settings(bot: Search) -> dict[str, object]:
    if bot != Search(bot.simulations, exploration=bot.exploration):
        raise SetupError(
            f"{bot!r} cannot be an opponent here, where games depend on the seed alone:"
            " give it only simulations and exploration"
        )
    simulations = None if bot.simulations is None else int(bot.simulations)
    return {"simulations": simulations, "exploration": float(bot.exploration)}
