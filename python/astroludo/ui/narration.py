"""What telling any game's events needs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Generic, TypeVar

EventT = TypeVar("EventT")


class Narrator(ABC, Generic[EventT]):
    """Puts one game's events into plain words."""

    names: Sequence[str]
    """What each seat is called."""

    @abstractmethod
    def tell(self, event: EventT) -> str:
        """The event as a sentence, or nothing if the events around it say it all."""

    def story(self, events: Iterable[EventT]) -> list[str]:
        """The sentences for `events`, with a run of equal ones told once."""
        runs = ((line, len(list(run))) for line, run in groupby(map(self.tell, events)) if line)
        return [line if times == 1 else f"{line[:-1]} ({times} times)." for line, times in runs]

    def who(self, seats: Iterable[int]) -> str:
        """The names of several seats."""
        return listed(self.names[seat] for seat in seats)

    def result(self, winners: Sequence[int], scores: Sequence[int]) -> str:
        """How a game on points ended."""
        return f"Game over: {self.who(winners)} won with {counted(scores[winners[0]], 'point')}."


def seat_names(players: int) -> list[str]:
    """Names for a game whose notation and board know the players by number."""
    return [f"Seat {seat}" for seat in range(players)]


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 tile` or `2 tiles`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str]) -> str:
    """`a, b and c`."""
    *most, last = list(items) or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last
