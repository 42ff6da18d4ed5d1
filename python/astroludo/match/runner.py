"""Splitting a match into tasks, and gathering their games in order."""

import dataclasses
import math
import os
import pickle
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from astroludo._arguments import check_function, require, to_int, to_seed, to_tuple
from astroludo.bots import Bot
from astroludo.errors import SetupError
from astroludo.game import Game, StateT_co
from astroludo.match.errors import BotError
from astroludo.match.referee import Referee, check_bot, derive_seeds, name_of
from astroludo.match.results import GameResult, MatchResult
from astroludo.values import Move

# Enough tasks to keep a cluster busy, and few enough that sending the bots costs little.
_TASKS = 256
# A task that has started cannot be cancelled, so none may be long.
_MAX_CHUNK_SIZE = 100


def run_match(
    game: Game[StateT_co, Move],
    bots: Iterable[Bot[StateT_co]],
    *,
    games: int,
    seed: int,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    names: Sequence[str] | None = None,
    keep_records: bool = False,
    records_dir: str | os.PathLike[str] | None = None,
    on_game: Callable[[GameResult], object] | None = None,
) -> MatchResult:
    """Plays `games` games between `bots`, one for each seat, moving each on a seat every game.

    The result does not depend on `executor`, nor on `chunk_size`, the games in one of its tasks.
    Records are kept in the result with `keep_records`, and saved as games end with `records_dir`.
    `on_game` is called in this thread with each game, in order. The first game in which a bot
    fails ends the match with a `BotError`.
    """
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, as from astroludo.make, not {game!r}")
    bots = to_tuple(bots, "bots")
    for bot in bots:
        check_bot(bot)
    if len(bots) != game.num_players:
        raise SetupError(f"{game.num_players} players need as many bots, not {len(bots)}")
    names = to_tuple(map(name_of, bots) if names is None else names, "names")
    for name in names:
        require(name, str, "each name")
    if len(names) != len(bots):
        raise SetupError(f"{len(bots)} bots need as many names, not {len(names)}")
    games, seed = _positive("games", games), to_seed(seed)
    if chunk_size is None:
        chunk_size = min(math.ceil(games / _TASKS), _MAX_CHUNK_SIZE)
    chunk_size = _positive("chunk_size", chunk_size)
    # Not `isinstance`, since a Dask client serves too.
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise TypeError(
            f"executor must be an Executor, as in ThreadPoolExecutor(), not {executor!r}"
        )
    if on_game is not None:
        check_function(on_game, "on_game")
    if records_dir is not None:
        if not isinstance(records_dir, str | os.PathLike):
            raise TypeError(f"records_dir must be a path, not {type(records_dir).__name__}")
        Path(records_dir).mkdir(parents=True, exist_ok=True)

    match = _Match(game, bots, seed, with_records=keep_records or records_dir is not None)
    if executor is None:
        played = (match.play(number) for number in range(games))
    else:
        played = _play_on(executor, match, games, chunk_size)
    results = []
    with closing(played):
        for result in played:
            if records_dir is not None and result.record is not None:
                result.record.save(Path(records_dir, f"{result.number:06}.json"))
            if not keep_records:
                result = dataclasses.replace(result, record=None)
            results.append(result)
            if on_game is not None:
                on_game(result)
    return MatchResult(game, names, seed, tuple(results))


def _positive(name: str, value: int) -> int:
    value = to_int(value, name)
    if value < 1:
        raise SetupError(f"{name} must be at least 1, not {value}")
    return value


_Chunk = tuple[list[GameResult], BotError | None]


@dataclass(frozen=True, slots=True)
class _Match:
    """All that a worker needs to play any game of the match from its number."""

    game: Game
    bots: tuple[Bot[Any], ...]
    seed: int
    with_records: bool
    run_id: uuid.UUID = dataclasses.field(default_factory=uuid.uuid4)
    """Dask takes equal tasks for one, and would hand a rerun those that were just cancelled."""

    def play(self, number: int) -> GameResult:
        players = range(len(self.bots))
        seats = tuple((bot + number) % len(players) for bot in players)
        seated = [self.bots[seats.index(seat)] for seat in players]
        chance_seed, bots_seed = derive_seeds(self.seed, number, b"game")
        state = self.game.new_state(chance_seed)
        Referee(state, seated, bots_seed, f"game {number}").play_bots()
        return GameResult(
            number,
            seats,
            scores=tuple(state.scores[seat] for seat in seats),
            winners=tuple(bot for bot in players if seats[bot] in state.winners),
            is_truncated=state.is_truncated,
            record=state.record() if self.with_records else None,
        )

    def play_chunk(self, first: int, stop: int) -> _Chunk:
        """A failure is returned, not raised, so that the games before it are not lost."""
        results = []
        try:
            for number in range(first, stop):
                results.append(self.play(number))
        except BotError as error:
            # Not every executor sends a cause back, so it travels as text.
            error.__cause__, error.__notes__ = None, [f"In the worker:\n{error.traceback}"]
            return results, error.with_traceback(None)
        return results, None


def _play_on(
    executor: Executor, match: _Match, games: int, chunk_size: int
) -> Generator[GameResult, None, None]:
    """Yields in order, so that the failure reported is the same however the work is split."""
    play_chunk = _task_for(executor, match)
    tasks: deque[Future[_Chunk]] = deque()
    try:
        for first in range(0, games, chunk_size):
            tasks.append(executor.submit(play_chunk, first, min(first + chunk_size, games)))
        while tasks:
            try:
                results, error = tasks[0].result()
            except Exception:
                if isinstance(executor, ProcessPoolExecutor):
                    _check_pickling(match.bots, pickle.dumps)
                raise
            tasks.popleft()
            yield from results
            if error is not None:
                raise error
    finally:
        for task in tasks:
            task.cancel()


def _task_for(executor: Executor, match: _Match) -> Callable[[int, int], _Chunk]:
    """Dask hangs if a worker cannot unpickle a task, so the task unpickles the bots itself."""
    if not type(executor).__module__.startswith("distributed."):
        return match.play_chunk
    import cloudpickle

    try:
        return partial(_play_pickled, cloudpickle.dumps(match))
    except Exception:
        _check_pickling(match.bots, cloudpickle.dumps)
        raise


def _check_pickling(bots: Iterable[Bot], dumps: Callable[[object], bytes]) -> None:
    """Names the bot to blame, if any, since pickle's errors are of any type and name none."""
    for bot in bots:
        try:
            dumps(bot)
        except Exception as fault:
            raise SetupError(f"{name_of(bot)} cannot be pickled for a worker ({fault})") from fault


def _play_pickled(pickled: bytes, first: int, stop: int) -> _Chunk:
    match: _Match = pickle.loads(pickled)
    return match.play_chunk(first, stop)
