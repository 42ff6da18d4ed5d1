"""A numbered list of moves that stays short however many there are."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from astroludo import Move

_MOST_ROWS = 18
_MOST_LISTED = 12
"""A larger group of like moves is summed up."""
_MOST_BRANCHES = 3
"""So many cards or ships get a summary each."""


class Entry(NamedTuple):
    """A move and its number, which is the same in every part of the list."""

    number: int
    move: Move
    words: list[str]
    gloss: str


class Menu:
    """The moves on offer."""

    def __init__(self, moves: Sequence[Move], gloss: Callable[[Move], str], is_chance: bool):
        self.entries = [
            Entry(number, move, str(move).split(), gloss(move))
            for number, move in enumerate(moves, 1)
        ]
        # Someone who rolled a 5 types 5, and must not get the fifth outcome.
        self.is_numbered = not (is_chance and any(it.words[1][0].isdigit() for it in self.entries))

    @property
    def names_places(self) -> bool:
        """Whether choosing among these moves takes a look at the board."""
        return any("," in word for entry in self.entries for word in entry.words)

    def matching(self, text: str, *, in_gloss: bool) -> list[Entry]:
        """The entries that have each word of `text`, or a word that starts with it."""
        typed = re.sub(r"\s*,\s*", ",", text.lower()).split()

        def has_all(entry: Entry) -> bool:
            words = [word.lower() for word in entry.words]
            if in_gloss:
                words += re.findall(r"\w+", f"{' '.join(words)} {entry.gloss.lower()}")
            for wanted in typed:
                # 7,2 is not short for 7,24.
                fits = str.__eq__ if wanted[-1].isdigit() else str.startswith
                found = next((word for word in words if fits(word, wanted)), None)
                if found is None:
                    return False
                words.remove(found)
            return True

        return list(filter(has_all, self.entries))

    def lines(self, entries: Sequence[Entry], width: int, *, in_full: bool = False) -> list[str]:
        """`entries` in columns if they fit a screen, and else with the large groups summed up."""
        lines = self._columns(entries, width)
        if in_full or len(lines) <= _MOST_ROWS:
            return lines
        listed: list[Entry] = []
        summaries: list[str] = []
        for shared, group in _groups(entries, 0):
            # A few moves with a remark, among many without, are the ones worth flying to.
            notable = group if len(group) <= _MOST_LISTED else [it for it in group if it.gloss]
            listed += notable if len(notable) <= _MOST_LISTED else []
            if len(group) > _MOST_LISTED:
                summaries += _summary(shared, group, width)
        advice = ['Type part of a move to narrow the list, or "moves" for all of it.']
        return self._columns(listed, width) + summaries + advice * bool(summaries)

    def _columns(self, entries: Sequence[Entry], width: int) -> list[str]:
        if not entries:
            return []
        pad = max(len(str(it.move)) for it in entries if it.gloss or it is entries[0])
        cells = [
            (f"{it.number:>4}  " if self.is_numbered else "  ")
            + (f"{it.move!s:<{pad}}  {it.gloss}" if it.gloss else str(it.move))
            for it in entries
        ]
        column = max(map(len, cells)) + 1
        rows = max(-(-len(cells) // max(1, width // column)), min(len(cells), 4))
        return ["".join(it.ljust(column) for it in cells[i::rows]).rstrip() for i in range(rows)]


def _split(entries: Iterable[Entry], depth: int) -> dict[str, list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups["".join(entry.words[depth : depth + 1])].append(entry)
    return groups


def _groups(entries: Sequence[Entry], depth: int) -> Iterator[tuple[int, list[Entry]]]:
    """Groups of entries, each with the number of first words that it shares."""
    for group in _split(entries, depth).values():
        if len(group) > _MOST_LISTED and len(_split(group, depth + 1)) <= _MOST_BRANCHES:
            yield from _groups(group, depth + 1)
        else:
            yield depth + 1, group


def _summary(shared: int, group: Sequence[Entry], width: int) -> list[str]:
    start = f"  {' '.join(group[0].words[:shared])} ... ({len(group)} moves): "
    return textwrap.wrap(
        start + " ".join(_split(group, shared)),
        max(width - 1, 40),
        subsequent_indent=" " * 6,
        break_on_hyphens=False,
        max_lines=8,
        placeholder=" ...",
    )
