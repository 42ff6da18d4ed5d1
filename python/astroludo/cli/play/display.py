"""What the people at the terminal are shown."""

import re
import textwrap

import click

from astroludo import ALL, State, Viewer
from astroludo._frontend import front_end, hidden_choice
from astroludo.cli.play import screen
from astroludo.cli.play.menu import Menu

_RECAP_EVENTS = 10
_BOARD_END = re.compile(r"\n\n(?=seat 0)")


class Display:
    """Prints the board and the news, and remembers what each viewer has had of them."""

    def __init__(self, state: State, is_resumed: bool) -> None:
        _, self._narrator, self._guide = front_end(state.game)
        self._first_event = 0
        if is_resumed:
            self._first_event = max(0, _count_events(state) - _RECAP_EVENTS)
        self._told: dict[Viewer, int] = {}
        self._board = ""

    def board(self, state: State, viewer: Viewer, *, again: bool = False) -> None:
        """The players and, unless it is on the screen already, the board."""
        board, players = _BOARD_END.split(state.to_text(viewer), maxsplit=1)
        if again or board != self._board:
            click.echo(f"\n{screen.colored(board, self._guide.highlights)}")
        self._board = board
        click.echo(f"\n{players}\n")

    def news(self, state: State, viewer: Viewer) -> None:
        """What has happened since `viewer` was last told."""
        since = self._told.get(viewer, self._first_event)
        events = state.events(viewer, since)
        self._told[viewer] = since + len(events)
        for line in self._narrator.story(events):
            click.echo(textwrap.fill(line, max(screen.width(), 40), subsequent_indent="  "))

    def menu(self, state: State, viewer: Viewer) -> Menu:
        """The moves to offer, which for an onlooker are those that they cannot rule out."""
        view, guesses = state.view(viewer), hidden_choice(state, viewer)
        moves = state.legal_moves() if guesses is None else guesses
        return Menu(moves, lambda move: self._guide.gloss(move, view), state.is_chance)

    def question(self, state: State, viewer: Viewer, menu: Menu) -> None:
        """What is due, and the moves."""
        click.secho(self._guide.status(state.view(viewer)), bold=True)
        for line in menu.lines(menu.entries, screen.width()):
            click.echo(line)
        if not menu.entries:
            self.notation()

    def notation(self) -> None:
        """Sample moves."""
        pad = max(len(sample) for sample, _ in self._guide.notation)
        for sample, meaning in self._guide.notation:
            click.echo(f"  {sample:<{pad}}  {meaning}")

    def rewind(self, state: State) -> None:
        """Forgets the events that an undo has taken back."""
        count = _count_events(state)
        self._first_event = min(self._first_event, count)
        self._told = {viewer: min(told, count) for viewer, told in self._told.items()}

    def wipe(self) -> None:
        """Clears the terminal."""
        screen.wipe()
        self._board = ""


def _count_events(state: State) -> int:
    return len(state.events(ALL))
