"""Playing games in child processes, and blaming the bot when one hangs or dies."""

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
import uuid
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Self, cast

from astroludo.errors import SetupError
from astroludo.match.bot_process import too_slow
from astroludo.match.games import Terms, TournamentGame
from astroludo.match.referee import OffenseError
from astroludo.match.seating import Fixture
from astroludo.state import State

_SERVE = (
    "import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:];"
    " from astroludo.match.bot_process import serve; serve()"
)
# The child times each move itself. This is how much later it is given up.
_GRACE_SECONDS = 0.2
# Between moves only the referee works, but a thread that a bot left running can block it.
_REFEREE_SECONDS = 30
# A worker cannot know that a task was its last, so it keeps a child only this long for the next.
_LINGER_SECONDS = 0.3
_ENDED, _SILENT = object(), object()


class _LostError(Exception):
    """A child was lost in a game, after the decisions in `actions`, or before it was asked any."""

    def __init__(self, offense: str, actions: list[int] | None) -> None:
        self.offense, self.actions = offense, actions


class _Child:
    """One process with the bots in it, under a warden."""

    def __init__(self, terms: Terms, pickled_bots: bytes) -> None:
        warden = [sys.executable, "-I", "-S", str(Path(__file__).with_name("warden.py"))]
        # Not `multiprocessing`, which refuses a daemon such as Dask's worker, and runs the user's
        # script again. In a session of its own, the warden outlives a signal to our whole group.
        self._warden = subprocess.Popen(
            [*warden, sys.executable, "-c", _SERVE, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._requests = cast(IO[bytes], self._warden.stdin)
        self._replies: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._limit = terms.move_seconds
        self._unsent: list[object] = [(terms, pickled_bots)]
        self.games = 0
        # Windows cannot wait on a pipe with a timeout, so a thread does the reading.
        threading.Thread(target=self._listen, daemon=True).start()

    def play(self, fixture: Fixture) -> TournamentGame:
        with suppress(OSError, ValueError):  # Its end shows among the replies.
            for request in (*self._unsent, fixture):
                pickle.dump(request, self._requests)
            self._requests.flush()
        self._unsent.clear()
        asked, actions = 0, list[int]()
        while True:
            limit = self._limit if asked else None
            if limit is not None and asked == len(actions):
                limit += _REFEREE_SECONDS
            match reply := self._receive(limit):
                case None:
                    asked += 1
                case int():
                    actions.append(reply)
                case TournamentGame():
                    self.games += 1
                    return reply
                case Exception():
                    raise reply
                case _:
                    offense = f"ended its process with status {self.close()}"
                    if reply is _SILENT and self._limit is not None:
                        offense = too_slow(self._limit)
                    raise _LostError(offense, actions[: asked - 1] if asked else None)

    def close(self) -> int:
        """Ends the process and all that it started, and returns its exit status."""
        if sys.platform != "win32":
            # A fork of this process may hold the pipe open.
            self._warden.terminate()
        with suppress(OSError):
            self._requests.close()
        return self._warden.wait()

    def _receive(self, limit: float | None) -> object:
        # Two waits, so that a reply is still heard if this process stood still during the first.
        for seconds in (limit, _GRACE_SECONDS):
            with suppress(queue.Empty):
                return self._replies.get(timeout=seconds)
        return _SILENT

    def _listen(self) -> None:
        # A process that is killed may leave half a pickle, whose error is of any type.
        with cast(IO[bytes], self._warden.stdout) as replies, suppress(Exception):
            while True:
                self._replies.put(pickle.load(replies))
        self._replies.put(_ENDED)


class _Replaying:
    """Stands in for a bot of a lost child: repeats the game's decisions, and then fails."""

    def __init__(self, name: str, actions: Iterator[int], offense: str) -> None:
        self.name, self._actions, self._offense = name, actions, offense

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def choose(self, state: State, seed: int) -> int:
        if (action := next(self._actions, None)) is None:
            raise OffenseError(self._offense)
        return action


class Isolation:
    """The children that play one run's games for this process, one for each thread at work.

    Every pickle of it that reaches a worker gives the same object, so tasks share their children.
    """

    def __init__(self, terms: Terms, names: tuple[str, ...], pickled_bots: bytes) -> None:
        self._terms, self._names, self._pickled_bots = terms, names, pickled_bots
        self._run_id = uuid.uuid4()
        self._lock = threading.Lock()
        self._children: set[_Child] = set()
        self._idle: dict[_Child, threading.Timer | None] = {}
        self._is_in_worker = self._is_closed = self._was_sent = False

    def play(self, fixture: Fixture) -> TournamentGame:
        """Plays the game in a child. If that is lost, the bot that was asked last has failed."""
        child = self._take()
        try:
            played = child.play(fixture)
        except _LostError as error:
            self._end(child)
            offense, actions = error.offense, error.actions
        except BaseException:
            self._end(child)
            raise
        else:
            self._put_back(child)
            return played
        if actions is not None:
            script = iter(actions)
            stand_ins = [_Replaying(name, script, offense) for name in self._names]
            return self._terms.play(stand_ins, fixture)
        if not child.games:
            raise SetupError(f"before the first move, a bot {offense}")
        # It died between two games, so this one is not to blame.
        return self.play(fixture)

    def close(self) -> None:
        """Ends this process's children, even in the middle of a game."""
        with self._lock:
            self._is_closed = True
            children = list(self._children)
        for child in children:
            self._end(child)

    def wait_for_workers(self) -> None:
        """Gives workers that have finished the time to end their children."""
        if self._was_sent:
            time.sleep(_LINGER_SECONDS + _GRACE_SECONDS)

    def _take(self) -> _Child:
        with self._lock:
            if self._is_closed:
                raise CancelledError
            if not self._idle:
                self._children.add(child := _Child(self._terms, self._pickled_bots))
                return child
            child, timer = self._idle.popitem()
        if timer is not None:
            timer.cancel()
        return child

    def _put_back(self, child: _Child) -> None:
        timer = threading.Timer(_LINGER_SECONDS, self._expire, [child])
        timer.daemon = True
        with self._lock:
            self._idle[child] = timer if self._is_in_worker else None
        if self._is_in_worker:
            timer.start()

    def _expire(self, child: _Child) -> None:
        with self._lock:
            if self._idle.get(child) is not threading.current_thread():
                return
            del self._idle[child]
        self._end(child)

    def _end(self, child: _Child) -> None:
        child.close()
        with self._lock:
            self._children.discard(child)

    def __reduce__(self) -> tuple[Callable[..., "Isolation"], tuple[object, ...]]:
        self._was_sent = True
        return _in_worker, (self._run_id, self._terms, self._names, self._pickled_bots)


_IN_WORKER: weakref.WeakValueDictionary[tuple[int, uuid.UUID], Isolation]
_IN_WORKER = weakref.WeakValueDictionary()


def _in_worker(run_id: uuid.UUID, *arguments: Any) -> Isolation:
    fresh = Isolation(*arguments)
    fresh._run_id, fresh._is_in_worker = run_id, True
    # A fork inherits this table, but not the children in it.
    return _IN_WORKER.setdefault((os.getpid(), run_id), fresh)
