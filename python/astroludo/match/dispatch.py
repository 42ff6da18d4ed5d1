"""Getting games played: in this thread, in child processes, or in tasks on an executor."""

import itertools
import multiprocessing
import os
import pickle
import queue
import sys
import threading
import uuid
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import closing, contextmanager
from functools import cache, partial
from typing import Any, TypeAlias

from astroludo.bots import Bot
from astroludo.errors import SetupError
from astroludo.match.errors import BotError, for_another_process
from astroludo.match.games import Terms, TournamentGame
from astroludo.match.isolation import Isolation
from astroludo.match.referee import name_of
from astroludo.match.seating import Fixture

Arrival: TypeAlias = tuple[int, TournamentGame | Exception]
"""A game's number, and its result or what kept it from having one."""
_Play: TypeAlias = Callable[[Fixture], TournamentGame]
_Bots: TypeAlias = Sequence[Bot[Any]]

# Enough for a large cluster, and few enough to cancel quickly.
_MOST_OPEN_TASKS = 1024


@contextmanager
def playing(
    terms: Terms,
    bots: _Bots,
    fixtures: Iterator[Fixture],
    executor: Executor | None,
    chunk_size: int,
    isolate: bool,
) -> Iterator[Iterator[Arrival]]:
    """Gives the games as they finish, in any order. Leaving the block calls off the others."""
    if not isolate:
        play: _Play = partial(terms.play, bots)
        if type(executor).__module__.startswith("distributed."):
            # Dask hangs if a worker cannot unpickle a task, so the task unpickles the bots itself.
            play = _Unpickling(terms, _pickle_by_value(bots, "a worker"))
        with closing(_arrivals(play, fixtures, executor, chunk_size, bots)) as arrivals:
            yield arrivals
        return
    pickled = _pickle_by_value(bots, "a process of its own, which isolate=False does without")
    with closing(Isolation(terms, tuple(map(name_of, bots)), pickled)) as isolation:
        with closing(_arrivals(isolation.play, fixtures, executor, chunk_size, ())) as arrivals:
            yield arrivals
        isolation.wait_for_workers()


@cache
def end_with_parent() -> None:
    """Has a pool's worker end when its parent is killed. Otherwise it would wait for ever."""

    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    if (parent := multiprocessing.parent_process()) is not None:
        threading.Thread(target=watch, args=[parent], daemon=True).start()


def _arrivals(
    play: _Play, fixtures: Iterator[Fixture], executor: Executor | None, size: int, sent: _Bots
) -> Generator[Arrival, None, None]:
    if executor is None:
        yield from ((fixture.number, play(fixture)) for fixture in fixtures)
        return
    is_pool = isinstance(executor, ProcessPoolExecutor)
    # Dask takes equal tasks for one, and would hand a rerun those that were just cancelled.
    run_id = uuid.uuid4()
    chunks = iter(lambda: tuple(itertools.islice(fixtures, size)), ())
    first_numbers: dict[Future[list[Arrival]], int] = {}
    finished: queue.SimpleQueue[Future[list[Arrival]]] = queue.SimpleQueue()
    try:
        while True:
            for chunk in itertools.islice(chunks, _MOST_OPEN_TASKS - len(first_numbers)):
                task = executor.submit(partial(_play_chunk, play, chunk, is_pool, run_id))
                first_numbers[task] = chunk[0].number
                task.add_done_callback(finished.put)
            if not first_numbers:
                return
            first = first_numbers.pop(task := finished.get())
            try:
                arrivals = task.result()
            except Exception as fault:
                if is_pool:
                    _check_pickling(sent, pickle.dumps, "a worker")
                arrivals = [(first, fault)]
            yield from arrivals
    finally:
        for task in first_numbers:
            task.cancel()


def _play_chunk(
    play: _Play, chunk: Iterable[Fixture], is_pool: bool, run_id: uuid.UUID
) -> list[Arrival]:
    """A failure is returned, not raised, so that the games before it are not lost."""
    if is_pool:
        end_with_parent()
    arrivals: list[Arrival] = []
    for fixture in chunk:
        try:
            arrivals.append((fixture.number, play(fixture)))
        except BotError as error:
            return [*arrivals, (fixture.number, for_another_process(error))]
    return arrivals


class _Unpickling:
    """Plays with bots that it unpickles for its first game."""

    def __init__(self, terms: Terms, pickled_bots: bytes) -> None:
        self._terms, self._pickled_bots = terms, pickled_bots
        self._bots: _Bots = ()

    def __call__(self, fixture: Fixture) -> TournamentGame:
        self._bots = self._bots or pickle.loads(self._pickled_bots)
        return self._terms.play(self._bots, fixture)


def _pickle_by_value(bots: _Bots, place: str) -> bytes:
    """Includes the code of a class that cannot be imported: from a script, a notebook or a test."""
    import cloudpickle

    names = {type(bot).__module__ for bot in bots} & sys.modules.keys()
    for name in names - {"__main__"}:
        if not any(it.find_spec(name.partition(".")[0], None) for it in sys.meta_path):
            cloudpickle.register_pickle_by_value(sys.modules[name])
    try:
        return bytes(cloudpickle.dumps(bots))
    except Exception:
        _check_pickling(bots, cloudpickle.dumps, place)
        raise


def _check_pickling(bots: _Bots, dumps: Callable[[object], bytes], place: str) -> None:
    """Names the bot to blame, if any, since pickle's errors are of any type and name none."""
    for bot in bots:
        try:
            dumps(bot)
        except Exception as fault:
            raise SetupError(f"{name_of(bot)} cannot be pickled for {place} ({fault})") from fault
