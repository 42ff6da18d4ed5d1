"""The terminal: reading lines, coloring the board, and wiping secrets."""

import getpass
import re
import shutil
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module

import click

WIPE = "\033[H\033[2J\033[3J"
"""Clears the screen and what has scrolled off it."""


def width() -> int:
    """The number of columns."""
    return shutil.get_terminal_size().columns


def read(prompt: str, *, hidden: bool = False) -> str:
    """A line of input. A terminal does not show a `hidden` one."""
    if not sys.stdin.isatty():
        click.echo(prompt, nl=False)
        data = sys.stdin.buffer.readline()
        if not data:
            raise EOFError
        line = data.decode(errors="replace")
        click.echo("" if hidden else _printable(line))
    elif hidden:
        line = getpass.getpass(prompt)
    else:
        with suppress(ImportError):
            import_module("readline")  # Importing it is what gives `input` line editing.
        line = input(prompt)
    return _printable(line)


def _printable(line: str) -> str:
    return "".join(it if it.isprintable() else " " for it in line).strip()


def wipe() -> None:
    """Leaves nothing for the next person to scroll back to, or to recall with the up arrow."""
    click.echo(WIPE, nl=False, color=True)
    if readline := sys.modules.get("readline"):
        readline.clear_history()


def colored(board: str, highlights: Mapping[str, str]) -> str:
    """The board in color, but for its legend: the lines with whole words in them."""
    pattern = re.compile("|".join(f"({it})" for it in highlights))
    colors = list(highlights.values())

    def paint(found: re.Match[str]) -> str:
        return click.style(found[0], fg=colors[(found.lastindex or 1) - 1])

    lines = board.split("\n")
    return "\n".join(it if re.search("[a-z]{6}", it) else pattern.sub(paint, it) for it in lines)
