"""From what a person types to a move."""

from contextlib import suppress

from astroludo import Move, NotationError, State
from astroludo._frontend import front_end
from astroludo.cli.play.menu import Entry, Menu


class Refusal(Exception):
    """Something typed that cannot be done. The person is told why, and asked again."""


def split(state: State, line: str) -> list[str]:
    """The moves and commands on one line."""
    # The name of a tile or card may hold a semicolon.
    with suppress(NotationError):
        if state.is_legal(line):
            return [line]
    return [part.strip() for part in line.split(";") if part.strip()] or [""]


def choose(state: State, text: str, menu: Menu) -> Move | list[Entry]:
    """The move that `text` stands for, or the entries that it might."""
    entries, guide = menu.entries, front_end(state.game).guide
    if not text:
        if len(entries) != 1:
            raise Refusal('type a move, or "help"')
        return entries[0].move
    if menu.is_numbered and text.isdecimal():
        for entry in entries:
            if str(entry.number) == text:
                return entry.move
        raise Refusal(f"no move has the number {text}")
    if state.is_chance and entries:
        with suppress(NotationError):
            return state.game.parse_move(guide.respell(f"{entries[0].words[0]} {text}"))
    try:
        return state.game.parse_move(guide.respell(text))
    except NotationError as error:
        if len(found := menu.matching(text, in_gloss=False)) == 1:
            return found[0].move
        if found := menu.matching(text, in_gloss=True):
            return found
        raise NotationError(f"no move here fits, and {error}") from None
