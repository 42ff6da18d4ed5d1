"""What every game in progress offers. The hot methods are inherited straight from Rust."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, cast

from astroludo import _native, ui
from astroludo.game import Game, GameT_co
from astroludo.record import Record
from astroludo.scoring import Afterstates, EventT_co, LineT_co, Preview, ScoreSheet
from astroludo.values import Move, View
from astroludo.viewers import PUBLIC, Viewer

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import TypeVar

    MoveT_co = TypeVar("MoveT_co", bound=Move, default=Move, covariant=True)
    ViewT_co = TypeVar("ViewT_co", bound=View, default=View, covariant=True)
else:
    from typing import TypeVar

    MoveT_co = TypeVar("MoveT_co", bound=Move, covariant=True)
    ViewT_co = TypeVar("ViewT_co", bound=View, covariant=True)


@dataclass(frozen=True, slots=True, eq=False)
class Playouts:
    """Random games: a row for each game and, in the first three arrays, a column for each seat."""

    scores: NDArray[np.int32]
    returns: NDArray[np.float64]
    winners: NDArray[np.bool_]
    decisions: NDArray[np.int64]
    turns: NDArray[np.int64]
    truncated: NDArray[np.bool_]


class _StateOf(Protocol[GameT_co]):
    """A state by its `game`, so that `record` has each game's type with no code in the game."""

    @property
    def game(self) -> GameT_co: ...
    def _record(self) -> tuple[str | None, list[str]]: ...


class State(_native.State[MoveT_co, EventT_co, ViewT_co, LineT_co]):
    """One game in progress. `Game.new_state` makes one."""

    __slots__ = ()

    @property
    def game(self) -> Game:
        """The rules being played."""
        return cast(Game, self._game)

    def playouts(self, n: int, *, seed: int, threads: int = 1, offset: int = 0) -> Playouts:
        """Plays `n` uniformly random games from here to the end, and leaves the state alone.

        A game depends only on `seed` and its number, which counts from `offset`.
        """
        return Playouts(*self._playouts(n, seed, threads, offset))

    def score_sheet(self) -> ScoreSheet[LineT_co]:
        """Where the points come from, line by line."""
        # A copy stands still while another thread plays on.
        state = self.copy()
        return ScoreSheet(state._score_lines(), state.scores, state.projected_scores)

    def preview(self, move: MoveT_co | str) -> Preview[EventT_co]:
        """What a legal move would do, as far as the mover may know. It never draws or rolls."""
        return Preview(*self._preview(move))

    def afterstates(
        self, *, depth: int = 1, observations: bool = False, layout: int = 2
    ) -> Afterstates:
        """Where each run of up to `depth` decisions by the seat to move would lead.

        A chance step or another seat's decision cuts a run short, so in the tile games `depth=2`
        gives whole turns. With no seat to move there are no rows.
        """
        return self._afterstates(depth, observations, layout)

    def record(self: _StateOf[GameT_co]) -> Record[GameT_co]:
        """The game so far, secrets included."""
        start, steps = self._record()
        return Record(self.game, tuple(steps), None if start is None else json.loads(start))

    def to_dict(self) -> dict[str, Any]:
        """The position alone, secrets included, versioned and ready for JSON."""
        return cast(dict[str, Any], json.loads(self._position_json()))

    def to_text(self, viewer: Viewer = PUBLIC) -> str:
        """The board and scores for a terminal, as `viewer` may know them."""
        return ui.to_text(self.copy(), viewer)

    def to_svg(
        self,
        viewer: Viewer = PUBLIC,
        *,
        legal_moves: bool = False,
        last_move: bool = True,
        width: int | None = None,
    ) -> str:
        """A picture of what `viewer` may know, as SVG text, `width` pixels wide.

        `legal_moves` marks them on the board, unless they would give away a hidden hand.
        """
        # A copy stands still while another thread plays on.
        return ui.to_svg(self.copy(), viewer, legal_moves, last_move, width)

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if ui.has_front_end(self.game) else None

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        if self.is_over:
            status = "truncated" if self.is_truncated else "over"
        else:
            status = "chance to play" if self.is_chance else f"seat {self.player} to play"
        return f"<{self.game.name}.State: {status}, scores {self.scores}>"

    def __reduce__(self) -> tuple[Callable[[Game, str], State], tuple[Game, str]]:
        return _unpickle, (self.game, self._pickle())


def _unpickle(game: Game, text: str) -> State:
    return game._state(game._rules.unpickle(text))
