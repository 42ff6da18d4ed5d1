"""Each game's options as flags, and commands that take a game."""

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from astroludo import GAMES, Game, carcassonne, constellations, make, starfarers
from astroludo.tabletop import PieceSet

SEED = click.IntRange(0, 2**64 - 1)


def _set_or_file(set_type: type[PieceSet]) -> dict[str, Any]:
    """The settings of a flag that takes a built-in set's name, or the path of a file."""

    def read(_: click.Context, __: click.Parameter, value: str) -> str | PieceSet:
        path = Path(value)
        is_path = path.is_file() or path.suffix or path.name != value
        return set_type.load(path) if is_path else value

    return {"callback": read, "metavar": "NAME|FILE"}


def _comma_list(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _choice(*words: str) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


# The defaults come from each game's constructor.
_FLAGS: dict[str, dict[str, dict[str, Any]]] = {
    "carcassonne": {
        "players": {"type": int, "help": "2 to 5."},
        "colors": {
            "type": _comma_list,
            "metavar": "LIST",
            "help": "Each seat's color, as in red,black,orange.",
        },
        "teams": {"is_flag": True, "help": "Seats 0 and 2 against 1 and 3. Needs 4 players."},
        "unplaceable": {
            "type": _choice(*map(str, carcassonne.Unplaceable)),
            "help": "What becomes of a tile that fits nowhere.",
        },
        "tiles": {
            **_set_or_file(carcassonne.TileSet),
            "help": "standin-1, classic-shapes, or a TOML file.",
        },
    },
    "constellations": {
        "players": {"type": int, "help": "2 to 4."},
        "cards": {**_set_or_file(constellations.CardSet), "help": "standin-1, or a TOML file."},
    },
    "starfarers": {
        "players": {"type": int, "help": "3 or 4."},
        "setup": {
            "type": _choice(*map(str, starfarers.Setup)),
            "help": "How the board is laid out.",
        },
        "offers_per_turn": {"type": int, "help": "0 to 20. With 0, players do not trade."},
        "victory_points": {"type": int, "help": "The points that win, 5 to 100."},
        "max_turns": {"type": int, "help": "The turns before a game is truncated, up to 10,000."},
        "board": {"metavar": "NAME", "help": "A built-in board."},
        "encounters": {"metavar": "NAME", "help": "A built-in encounter deck."},
    },
}


class _GameGroup(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0].lower() not in self.commands and not ctx.resilient_parsing:
            ctx.fail(f"unknown game {args[0]!r}: use one of {', '.join(GAMES)}")
        return super().resolve_command(ctx, [args[0].lower(), *args[1:]])


def for_each_game(
    name: str, *parameters: click.Parameter
) -> Callable[[Callable[..., None]], click.Group]:
    """Makes `astroludo NAME GAME` of a function that takes the game and then `parameters`."""

    def decorate(run: Callable[..., None]) -> click.Group:
        commands = [_game_command(game, run, parameters) for game in GAMES]
        return _GameGroup(name, commands, help=run.__doc__, subcommand_metavar="GAME [OPTIONS]")

    return decorate


def _game_command(
    name: str, run: Callable[..., None], parameters: Sequence[click.Parameter]
) -> click.Command:
    options = inspect.signature(GAMES[name]).parameters
    flags = [
        click.Option(
            [f"--{option.replace('_', '-')}"],
            default=parameter.default,
            show_default=True,
            **_FLAGS[name][option],
        )
        for option, parameter in options.items()
    ]

    def callback(**arguments: Any) -> None:
        game: Game = make(name, **{option: arguments.pop(option) for option in options})
        run(game, **arguments)

    summary = inspect.cleandoc(GAMES[name].__doc__ or "").splitlines()[0]
    return click.Command(name, callback=callback, params=[*flags, *parameters], help=summary)
