"""Strategies for reachable states and for legal moves.

Hypothesis draws only how far into a game to go, the game, and a seed. Rust plays the moves.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar, overload

from hypothesis import reject
from hypothesis import strategies as st

from astroludo import Game, Move, State, _native
from astroludo._arguments import require
from astroludo.testing._notes import note_replay
from astroludo.testing.options import games

StateT = TypeVar("StateT", bound=State[Any, Any, Any])
MoveT = TypeVar("MoveT", bound=Move)

GameSource: TypeAlias = Game | type[Game] | str | st.SearchStrategy[Game] | None
"""One game, or a strategy for games, or what `games` takes."""

SEEDS = st.integers(0, 2**32 - 1)
WHOLE_GAME = 2**31

# Hypothesis spreads only a small range evenly. The depths from `_END` on are finished games.
_DEPTHS = st.integers(0, 255)
_END = 224
# How far `where` looks before it gives an example up.
_MAX_GAMES = 100
_MAX_STEPS = 30_000


@overload
def states(
    game: Game[StateT, Any] | type[Game[StateT, Any]] | st.SearchStrategy[Game[StateT, Any]],
    where: Callable[[StateT], object] | None = None,
    *,
    manual_chance: bool | None = None,
) -> st.SearchStrategy[StateT]: ...
@overload
def states(
    game: str | None = None,
    where: Callable[[State], object] | None = None,
    *,
    manual_chance: bool | None = None,
) -> st.SearchStrategy[State]: ...
def states(
    game: GameSource = None,
    where: Callable[[Any], object] | None = None,
    *,
    manual_chance: bool | None = None,
) -> st.SearchStrategy[State]:
    """A strategy for reachable states, from openings to finished games, each with its history.

    Hypothesis draws only a depth, a game and a seed, and Rust plays the moves. Examples shrink
    toward early positions and default options. The state that a seed gives may change between
    releases, so keep records.

    Play is biased toward what uniform play seldom reaches: crowded tables and battles, and in
    Starfarers building, settling and docking. Every legal move keeps some chance, and dice keep
    their odds.

    Args:
        game: One game, a strategy for games, or a name or class to draw options for. The default is
            all games.
        where: A condition that the state must meet, which may be rare. It is tried on each position
            from the drawn depth on, then on the earlier ones, then in further games. An example is
            discarded only after 100 games or 30,000 steps without a match.
        manual_chance: With `False` the state is at a decision or over, and rolls its own dice. With
            `True` it has manual chance, and may also be at a chance step. The default is like
            `False`, but if in some game `where` holds only at chance steps, as it does for a
            battle, the state is at one of those.

    Examples:
        >>> from hypothesis import given, settings
        >>> from astroludo.testing import states
        >>> @settings(max_examples=5, deadline=None)
        ... @given(states("carcassonne", where=lambda state: not state.is_over))
        ... def test_a_move_is_left(state):
        ...     assert state.legal_moves()
        >>> test_a_move_is_left()
    """
    if where is not None and not callable(where):
        raise TypeError(f"where must be a function of a state, not {type(where).__name__}")
    if manual_chance not in (None, False, True):
        raise TypeError(f"manual_chance must be True, False or None, not {manual_chance!r}")
    return _states(as_strategy(game), where, manual_chance)


def moves(state: State[MoveT, Any, Any]) -> st.SearchStrategy[MoveT]:
    """A strategy for the moves that are legal in `state` now.

    A finished game has none, so Hypothesis then discards the example.
    """
    require(state, State, "state")
    legal = state.legal_moves()
    return st.sampled_from(legal) if legal else st.nothing()


def as_strategy(game: GameSource) -> st.SearchStrategy[Game]:
    """The games that a `GameSource` stands for."""
    if isinstance(game, st.SearchStrategy):
        return game.map(_drawn_game)
    return st.just(game) if isinstance(game, Game) else games(game)


def _drawn_game(game: Game) -> Game:
    require(game, Game, "what the strategy for games draws")
    return game


@st.composite
def _states(
    draw: st.DrawFn,
    source: st.SearchStrategy[Game],
    where: Callable[[State], object] | None,
    manual_chance: bool | None,
) -> State:
    # Drawn first, so that a shorter game counts as simpler than any change of options or seed.
    depth = draw(_DEPTHS) / _END
    game, first_seed = draw(source), draw(SEEDS)

    steps_seen = 0
    for seed in range(first_seed, first_seed + (_MAX_GAMES << 32), 1 << 32):
        start = game.new_state(seed, manual_chance=True)
        actions, rests = _native.biased_steps(start, seed, WHOLE_GAME)
        stops = range(len(actions) + 1) if manual_chance else rests
        state = _seek(start, actions, stops, depth, where, manual_chance=bool(manual_chance))
        if state is None and where is not None and manual_chance is None:
            stops = sorted(set(range(len(actions))) - set(rests))
            state = _seek(start, actions, stops, depth, _forgiving(where), manual_chance=True)
        if state is not None:
            note_replay(state)
            return state
        steps_seen += len(actions)
        if steps_seen > _MAX_STEPS:
            break
    reject()


def _forgiving(where: Callable[[State], object]) -> Callable[[State], object]:
    """`where` for chance steps that nobody asked for, at which it may well trip over `player`."""

    def holds(state: State) -> object:
        try:
            return where(state)
        except Exception:
            return False

    return holds


def _seek(
    start: State,
    actions: Sequence[int],
    stops: Sequence[int],
    depth: float,
    where: Callable[[State], object] | None,
    *,
    manual_chance: bool,
) -> State | None:
    """The first of `stops` from `depth` on where `where` holds, or else the first before it."""
    split = min(bisect_left(stops, int(depth * len(actions))), len(stops) - 1)
    for part in (stops[split:], stops[:split]):
        walker, done = start.copy(), 0
        for stop in part:
            for action in actions[done:stop]:
                walker.apply(action)
            done = stop
            # A copy of its own, since `where` may well play on it.
            if where is None or where(walker.copy(manual_chance=manual_chance)):
                return walker.copy(manual_chance=manual_chance)
    return None
