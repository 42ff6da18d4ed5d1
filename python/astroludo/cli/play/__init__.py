"""`astroludo play`."""

import re
import secrets
import shlex
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from astroludo import Game, State
from astroludo.cli.bots import BOT_NAMES, parse_bot
from astroludo.cli.games import SEED, for_each_game
from astroludo.cli.output import say
from astroludo.cli.play.game import TerminalGame
from astroludo.cli.play.saving import SaveFile
from astroludo.cli.play.sitting import Sitting
from astroludo.cli.replay import load

_HUMAN = "human"


def _read_seats(ctx: click.Context, _: click.Parameter, text: str | None) -> list[str]:
    seats = (text or "").replace(",", " ").split()
    if seats:
        ctx.default_map = {"players": len(seats)}
    return seats


_OPTIONS = (
    click.Option(
        ["--seats"],
        metavar="LIST",
        callback=_read_seats,
        is_eager=True,
        help="Who sits where, as in human,greedy,search. A bot is"
        f" {BOT_NAMES}. The default is you against greedy, or with --manual-chance all human.",
    ),
    click.Option(["--seed"], type=SEED, metavar="N", help="The default is a random one."),
    click.Option(
        ["--manual-chance"], is_flag=True, help="Type in each die and draw from a real table."
    ),
    click.Option(["--open-hands"], is_flag=True, help="Show every secret to everyone."),
    click.Option(
        ["--save"],
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="A new file for the record. The default is GAME-1.json, or the next free number.",
    ),
)


@for_each_game("play", *_OPTIONS)
def play(game: Game, seed: int | None, save: Path | None, **options: Any) -> None:
    """Play at the terminal, with people and bots."""
    state = game.new_state(seed, manual_chance=options.pop("manual_chance"))
    _sit_down(state, SaveFile(save), is_resumed=False, **options)


@play.command(params=[click.Argument(["file"], type=click.Path(path_type=Path)), *_OPTIONS])
def resume(file: Path, seed: int | None, save: Path | None, **options: Any) -> None:
    """Play on from a record, and save back to it."""
    _, state = load(file)
    seed = secrets.randbits(64) if seed is None else seed
    state = state.copy(seed=seed, manual_chance=options.pop("manual_chance"))
    _sit_down(state, SaveFile(save, resumed=file), is_resumed=True, **options)


def _sit_down(
    state: State, file: SaveFile, is_resumed: bool, seats: Sequence[str], open_hands: bool
) -> None:
    players = state.game.num_players
    seats = seats or [_HUMAN] + [_HUMAN if state.manual_chance else "greedy"] * (players - 1)
    if len(seats) != players:
        raise click.UsageError(f"the game has {players} players, but --seats names {len(seats)}")
    bots = [None if seat.lower() == _HUMAN else parse_bot(seat) for seat in seats]
    game = TerminalGame(state, bots, open_hands)
    sitting = Sitting(game, file, is_resumed)
    flags = ["--manual-chance"] * state.manual_chance + ["--open-hands"] * open_hands
    try:
        with _interrupted_by_signals():
            sitting.run(seats)
    except EOFError:
        say("")
    finally:
        # Also after Ctrl-C, and after a bot of the user's has crashed.
        path = file.rescue(game.record())
        sitting.leave()
        name = f"./{path}" if str(path).startswith("-") else str(path)
        if game.state.is_over:
            command = ["replay", name, "--html", str(path.with_suffix(".html"))]
        else:
            command = ["play", "resume", name, "--seats", ",".join(seats), *flags]
        say(f"Saved to {path}. To {'watch it' if game.state.is_over else 'play on'}:")
        say(f"  astroludo {' '.join(map(_quoted, command))}")


def _quoted(word: str) -> str:
    """One argument, as this system's shell reads it."""
    if sys.platform == "win32":
        # No file name there holds a double quote, the only kind that cmd.exe knows.
        return word if re.fullmatch(r"[\w.,:/\\-]+", word) else f'"{word}"'
    return shlex.quote(word)


@contextmanager
def _interrupted_by_signals() -> Iterator[None]:
    """Makes `kill`, a closed terminal and Windows' Ctrl-Break act like Ctrl-C."""
    with ExitStack() as stack:
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name) and threading.current_thread() is threading.main_thread():
                number = getattr(signal, name)
                previous = signal.signal(number, signal.default_int_handler)
                stack.callback(signal.signal, number, previous)
        yield
