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
    """The results of `State.playouts`, with a row for each game."""

    scores: NDArray[np.int32]
    """The final scores, of shape `(games, players)`."""
    returns: NDArray[np.float64]
    """Each game's `State.returns`, of shape `(games, players)`."""
    winners: NDArray[np.bool_]
    """Whether the seat won, of shape `(games, players)`."""
    decisions: NDArray[np.int64]
    """How many decisions each game took, counted from the state."""
    turns: NDArray[np.int64]
    """How many turns each game took, counted from the state."""
    truncated: NDArray[np.bool_]
    """Whether a turn limit ended the game."""


class _StateOf(Protocol[GameT_co]):
    """A state by its `game`, so that `record` has each game's type with no code in the game."""

    @property
    def game(self) -> GameT_co: ...
    def _record(self) -> tuple[str | None, list[str]]: ...


class State(_native.State[MoveT_co, EventT_co, ViewT_co, LineT_co]):
    """One game in progress. `Game.new_state` makes one.

    A game is a series of steps. Each is a *decision*, which a seat makes, or a *chance step*: a
    die, draw or reveal. A step can be given as a typed move or its text to `play`, or as an action
    id to `apply`, which is faster.

    A method that takes a viewer or a seat tells only what that viewer may know. The others are the
    referee's, and may reveal secrets: the result of `play`, `legal_moves`, `chance_outcomes`,
    `key`, `to_dict`, `record` and `playouts`. `str(state)` and the picture that Jupyter shows are
    public.

    `==` compares positions, and ignores generators, chance modes and histories. Equal positions
    have the same action ids. A state changes, so it is not hashable: use `key()`.

    Threads may share a state, and never corrupt it. A call that overlaps another thread's may raise
    `RuntimeError`, and then changes nothing. To avoid that, give each thread a `copy()`.

    Examples:
        >>> import random
        >>> import astroludo
        >>> state = astroludo.make("carcassonne").new_state(seed=1)
        >>> while not state.is_over:
        ...     state.apply(random.choice(state.legal_actions()))
        >>> state.scores[state.winners[0]] == max(state.scores)
        True
    """

    __slots__ = ()

    @property
    def game(self) -> Game:
        """The rules being played."""
        return cast(Game, self._game)

    def playouts(self, n: int, *, seed: int, threads: int = 1, offset: int = 0) -> Playouts:
        """Plays random games from here to the end, in Rust, and leaves the state alone.

        Each decision is uniform among the legal moves. The call releases the GIL, and stops on
        Ctrl-C.

        Args:
            n: How many games, up to 10,000,000.
            seed: A game depends only on this and on its number.
            threads: Up to 256. The results do not depend on it.
            offset: The number of the first game, so that several calls can share one run.

        Examples:
            >>> import astroludo
            >>> state = astroludo.make("carcassonne", players=3).new_state(seed=1)
            >>> state.playouts(100, seed=1).scores.shape
            (100, 3)
        """
        return Playouts(*self._playouts(n, seed, threads, offset))

    def score_sheet(self) -> ScoreSheet[LineT_co]:
        """Where the points come from, line by line."""
        # A copy stands still while another thread plays on.
        state = self.copy()
        return ScoreSheet(state._score_lines(), state.scores, state.projected_scores)

    def preview(self, move: MoveT_co | str) -> Preview[EventT_co]:
        """What a legal move would do, up to the next chance step or decision.

        It tells only what the mover may know, never draws or rolls, and leaves the state alone. An
        illegal move raises the same error as in `play`.

        Examples:
            >>> import astroludo
            >>> state = astroludo.make("carcassonne").new_state(seed=1)
            >>> state.preview("place 0,1 90").events
            (TilePlaced(seat=0, tile='cap', cell=(0, 1), rotation=90),)
        """
        return Preview(*self._preview(move))

    def afterstates(
        self, *, depth: int = 1, observations: bool = False, layout: int = 2
    ) -> Afterstates:
        """The positions that the seat to move can reach before chance or a rival acts, as arrays.

        Each row is a run of up to `depth` decisions by that seat. A chance step or another seat's
        decision cuts a run short. With no seat to move there are no rows. The state is left alone.

        Args:
            depth: From 1 to 32. In the tile games, 2 gives whole turns.
            observations: Whether to include the mover's observation of each position.
            layout: The layout of those observations.

        Raises:
            SetupError: `depth` is out of range, or would give more than a million rows.

        Examples:
            Play the turn that leaves you the highest projected score:

            >>> import astroludo
            >>> state = astroludo.make("carcassonne").new_state(seed=1)
            >>> turns = state.afterstates(depth=2)
            >>> best = turns.actions[turns.projected_scores[:, state.player].argmax()]
            >>> for action in best[best >= 0]:
            ...     state.apply(action)
            >>> state.player
            1
        """
        return self._afterstates(depth, observations, layout)

    def record(self: _StateOf[GameT_co]) -> Record[GameT_co]:
        """The game so far, secrets included, in a form that can be saved and replayed."""
        start, steps = self._record()
        return Record(self.game, tuple(steps), None if start is None else json.loads(start))

    def to_dict(self) -> dict[str, Any]:
        """The position alone, secrets included, as versioned data that is ready for JSON.

        `Game.state_from_dict` loads it. It holds neither the history nor the generator.
        """
        return cast(dict[str, Any], json.loads(self._position_json()))

    def to_text(self, viewer: Viewer = PUBLIC) -> str:
        """The board and scores for a terminal, as `viewer` may know them.

        `str(state)` is the public one.
        """
        return ui.to_text(self.copy(), viewer)

    def to_svg(
        self,
        viewer: Viewer = PUBLIC,
        *,
        legal_moves: bool = False,
        last_move: bool = True,
        width: int | None = None,
    ) -> str:
        """A picture of the game as SVG text. Jupyter shows the public one for any state.

        Args:
            viewer: The picture shows only what this viewer may know.
            legal_moves: Marks the legal moves in teal, unless they would give away a hand that the
                viewer cannot see.
            last_move: Marks the last move in yellow, and tells it below the board.
            width: In pixels, by default about 1,000. The height follows.

        Examples:
            >>> import astroludo
            >>> state = astroludo.make("constellations").new_state(seed=7)
            >>> state.to_svg(0, legal_moves=True).startswith("<svg")
            True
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
