"""Bots that misbehave. Worker processes import them from here."""

import os
import threading
from pathlib import Path

from astroludo.bots import Random


class Counting:
    """Its play depends on all that it has been asked before."""

    def __init__(self):
        self.asked = []

    def choose(self, state, seed):
        self.asked.append(seed)
        actions = state.legal_actions()
        return actions[sum(self.asked) % len(actions)]


class StubbornError(Exception):
    """Can be neither pickled nor rebuilt from its arguments."""

    def __init__(self, what, lock):
        super().__init__(what)
        self.lock = lock


class Crashing:
    """Fails now and then, in some games and not in others."""

    def choose(self, state, seed):
        if seed % 200 == 0:
            raise StubbornError("out of ideas", threading.Lock())
        return Random().choose(state, seed)


class Answering:
    def __init__(self, answer=99_999):
        self.answer = answer

    def choose(self, state, seed):
        return self.answer


class Dying:
    """Plays as `Random`, but ends the first process that is asked with one of `seeds`."""

    def __init__(self, marker=None, seeds=None):
        self.marker, self.seeds = marker, seeds

    def choose(self, state, seed):
        if self.seeds is None:
            os._exit(1)
        if seed in self.seeds and not Path(self.marker).exists():
            Path(self.marker).write_text(str(os.getpid()))
            os._exit(1)
        return Random().choose(state, seed)


class Spy:
    """Plays as `Random`, and keeps what every copy of it is given."""

    def __init__(self):
        self.calls = []

    def __deepcopy__(self, memo):
        return self

    def choose(self, state, seed):
        self.calls.append((state.copy(), seed))
        return Random().choose(state, seed)
