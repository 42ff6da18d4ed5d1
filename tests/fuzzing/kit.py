"""What the tests of the kit and of bad input share."""

import functools

from hypothesis import Phase, given, settings

import astroludo
from astroludo import ALL, _native


def seeded(examples, **more):
    """Settings that give the same examples in every run, on a machine of any speed."""
    return settings(max_examples=examples, derandomize=True, deadline=None, **more)


def sample(strategy, count=100):
    found = []

    @seeded(count, phases=[Phase.generate])
    @given(strategy)
    def collect(value):
        found.append(value)

    collect()
    return found


@functools.cache
def whole_game(name, seed=1):
    state = astroludo.make(name).new_state(seed, manual_chance=True)
    for action in _native.biased_steps(state, seed, 10**6)[0]:
        state.apply(action)
    return state.record()


def part_of_game(name, share, seed=1):
    """A state with manual chance, this far through a biased game."""
    record = whole_game(name, seed)
    return record.replay(int(share * len(record.steps)))


def everything(state):
    """All that a refusal must leave as it was: position, history and generator."""
    return state.to_dict(), state.history(ALL), state.__reduce__()[1][1]
