"""States that differ only in what one seat cannot see."""

import functools
import random

from astroludo import Record, RecordError
from conformance.games import has_secrets, samples


def looks_alike(state, other, seat):
    return (state.view(seat), state.history(seat)) == (other.view(seat), other.history(seat))


def another_past(state, seat, rng):
    """The same game with one unseen step changed, made without `determinize`; or None."""
    steps = list(state.record().steps)
    unseen = [index for index, text in enumerate(state.history(seat)) if "?" in text]
    for index in reversed(unseen[-6:]):
        options = [str(move) for move in Record(state.game, steps).replay(index).legal_moves()]
        for text in rng.sample(options, min(4, len(options))):
            try:
                other = Record(state.game, [*steps[:index], text, *steps[index + 1 :]]).replay()
            except RecordError:
                continue
            if other != state and looks_alike(other, state, seat):
                return other
    return None


@functools.cache
def look_alike_pairs(game):
    rng, pairs = random.Random(1), []
    for seed in range(3):
        for state in samples(game, seed, 12, manual_chance=True):
            seat = rng.randrange(game.num_players) if state.player is None else state.player
            if (other := another_past(state, seat, rng)) is not None:
                pairs.append((state, other, seat))
    assert len(pairs) >= 15
    return pairs


def twins(game, states):
    """Pairs with their seat: each of `states` dealt anew for its mover, and other pasts."""
    for index, state in enumerate(states):
        seat = index % game.num_players if state.player is None else state.player
        for seed in range(3):
            yield state, state.determinize(seat, 3 * index + seed), seat
    if has_secrets(game.name):
        yield from look_alike_pairs(game)
