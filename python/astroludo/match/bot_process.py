"""The program of a process in which bots play, so that the caller outlives whatever they do.

It reads pickles: the terms and the bots, and then one fixture after another. For each decision
it writes `None` and then the action, and for each game its result or its error.
"""

import operator
import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from astroludo.bots import Bot
from astroludo.errors import SetupError
from astroludo.match.errors import BotError, for_another_process
from astroludo.match.referee import OffenseError, name_of
from astroludo.state import State


def too_slow(move_seconds: float) -> str:
    """The offense of a bot that answers late, or never."""
    return f"took longer than {move_seconds:g} s"


class _Watched:
    """A bot that tells when it starts and stops thinking."""

    def __init__(self, bot: Bot[Any], send: Callable[[object], None], limit: float | None) -> None:
        self.name = name_of(bot)
        self._bot, self._send, self._limit = bot, send, limit

    def choose(self, state: State, seed: int) -> int:
        self._send(None)
        began, action = time.perf_counter(), -1
        try:
            choice = self._bot.choose(state, seed)
            with suppress(TypeError):
                action = operator.index(choice)
            return choice
        finally:
            seconds = time.perf_counter() - began
            self._send(action)
            if self._limit is not None and seconds > self._limit:
                raise OffenseError(too_slow(self._limit))


def serve() -> None:
    """Plays games until its input ends."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # The bots must not read or print into those two.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def send(reply: object) -> None:
        replies.write(pickle.dumps(reply))
        replies.flush()

    with suppress(EOFError, BrokenPipeError):
        terms, pickled_bots = pickle.load(requests)
        try:
            bots = [_Watched(it, send, terms.move_seconds) for it in pickle.loads(pickled_bots)]
        except Exception as fault:
            cause = f"{type(fault).__name__}: {fault}"
            send(SetupError(f"the bots cannot be loaded in a process of their own ({cause})"))
            return
        while True:
            fixture = pickle.load(requests)
            try:
                send(terms.play(bots, fixture))
            except BotError as error:
                send(for_another_process(error))
            except SetupError as error:
                send(SetupError(str(error)))
