"""Where points come from, and what moves would do to them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic

from astroludo.values import Event, Value

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class ScoreLine(Value):
    """One line of a `ScoreSheet`. Each game's subclass adds fields that say what earned it."""

    seats: tuple[int, ...]
    """The seats that get the points."""
    points: int
    """What each of those seats gets."""
    cause: str
    """The kind of scoring, as a member of the game's own enum."""
    is_settled: bool
    """Whether the points are in `scores`. If not, they are only in `projected_scores`."""

    def _earned_by(self) -> str:
        return ""

    def _title(self) -> str:
        return ": ".join(filter(None, [self.cause.replace("_", " "), self._earned_by()]))


if TYPE_CHECKING:
    from typing_extensions import TypeVar

    LineT_co = TypeVar("LineT_co", bound=ScoreLine, default=ScoreLine, covariant=True)
    EventT_co = TypeVar("EventT_co", bound=Event, default=Event, covariant=True)
else:
    from typing import TypeVar

    LineT_co = TypeVar("LineT_co", bound=ScoreLine, covariant=True)
    EventT_co = TypeVar("EventT_co", bound=Event, covariant=True)


@dataclass(frozen=True, slots=True)
class ScoreSheet(Value, Generic[LineT_co]):
    """Every point of a game so far, and those that its end would add. It prints as a table."""

    lines: tuple[LineT_co, ...]
    """Each award of points, settled or not."""
    scores: tuple[int, ...]
    """By seat: the sum of its settled lines."""
    projected_scores: tuple[int, ...]
    """By seat: the sum of all its lines."""

    def __str__(self) -> str:
        seats = range(len(self.scores))

        def rows(*, settled: bool) -> list[list[object]]:
            return [
                [
                    *(line.points if seat in line.seats else "" for seat in seats),
                    f"  {line._title()}",
                ]
                for line in self.lines
                if line.is_settled == settled
            ]

        table: list[list[object]] = [[*(f"Seat {seat}" for seat in seats), ""]]
        table += [*rows(settled=True), [*self.scores, "Score"]]
        if unsettled := rows(settled=False):
            table += [*unsettled, [*self.projected_scores, "Score if the game ended now"]]
        width = max(len(str(cell)) for row in table for cell in row[:-1])
        return "\n".join(
            "  ".join([*(f"{it:>{width}}" for it in row[:-1]), str(row[-1])]).rstrip()
            for row in table
        )


@dataclass(frozen=True, slots=True)
class Preview(Value, Generic[EventT_co]):
    """The result of `State.preview`: what a move would do, up to the next step."""

    events: tuple[EventT_co, ...]
    """The events of the move, as the mover would see them."""
    score_changes: tuple[int, ...]
    """By seat: what the move would add to its score."""
    projected_scores: tuple[int, ...]
    """By seat: `State.projected_scores` after the move."""
    reveals: bool
    """Whether the move turns up a hidden card. The other fields then show no effect."""


@dataclass(frozen=True, slots=True, eq=False)
class Afterstates:
    """The result of `State.afterstates`: a row for each run of decisions by the seat to move.

    The rows are in ascending order of their actions, and `len` counts them. Only `keys` depends on
    anything that the seat cannot see.
    """

    actions: NDArray[np.int64]
    """The runs, of shape `(rows, depth)`. One that is cut short is padded with -1."""
    scores: NDArray[np.int32]
    """The scores after each run, of shape `(rows, players)`."""
    projected_scores: NDArray[np.int32]
    """`State.projected_scores` after each run, of shape `(rows, players)`."""
    is_over: NDArray[np.bool_]
    """Whether the run ends the game."""
    reveals: NDArray[np.bool_]
    """Whether the run's last decision turns up a hidden card.

    Some answers to Starfarers' encounters do. All arrays but `actions` and `keys` then show the
    position before that decision.
    """
    observations: NDArray[Any] | None
    """What the mover observes after each run, of shape `(rows, layout.size)`, if asked for."""
    _find_keys: Callable[[], NDArray[np.uint64]] = field(repr=False)

    @property
    def keys(self) -> NDArray[np.uint64]:
        """`State.key` after each run, which depends on the secrets.

        They are worked out on first use, since they cost up to several times all the rest.
        """
        return self._find_keys()

    def __len__(self) -> int:
        return len(self.actions)
