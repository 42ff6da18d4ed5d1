"""The games that must keep the contract, and seeded walks through them."""

import functools
import random

import astroludo

_OPTIONS = {
    "carcassonne-5-reshuffle": {"players": 5, "unplaceable": "reshuffle"},
    "carcassonne-teams": {"players": 4, "teams": True, "tiles": "classic-shapes"},
    "constellations-4": {"players": 4},
    "starfarers": {"victory_points": 7},
    "starfarers-3-wild": {"players": 3, "setup": "wild", "max_turns": 40},
}
"""Cases beyond, or in place of, a game's default options. Each begins with the game's name."""

CASES = {
    case: (case.partition("-")[0], _OPTIONS.get(case, {}))
    for case in sorted({*astroludo.GAMES, *_OPTIONS})
}


def build(case):
    name, options = CASES[case]
    return astroludo.make(name, **options)


def random_action(state, rng):
    if state.is_chance:
        actions, probabilities = zip(*state.chance_outcomes(), strict=True)
        return rng.choices(actions, probabilities)[0]
    return rng.choice(state.legal_actions())


def walk(game, seed=1, manual_chance=False):
    """Yields one state at each of its rests, the end included."""
    state, rng = game.new_state(seed, manual_chance=manual_chance), random.Random(seed)
    yield state
    while not state.is_over:
        state.apply(random_action(state, rng))
        yield state


def samples(game, seed, count, *, manual_chance=False):
    """Copies of about `count` states spread over one game, with its first and last."""
    states = [state.copy() for state in walk(game, seed, manual_chance=manual_chance)]
    return [states[0], *random.Random(seed).sample(states[1:-1], count), states[-1]]


def midgame(game, seed=1, decisions=41):
    states = walk(game, seed)
    for _ in range(decisions):
        next(states)
    return next(states)


def first_chance_step(game, seed=1):
    return next(it for it in walk(game, seed, manual_chance=True) if it.is_chance)


def finish(state, seed=0):
    rng = random.Random(seed)
    while not state.is_over:
        state.apply(random_action(state, rng))
    return state


def viewers(game):
    return [*range(game.num_players), astroludo.PUBLIC, astroludo.ALL]


@functools.cache
def has_secrets(name):
    """Whether the referee ever knows more than an onlooker, in a game with default options."""
    for state in walk(astroludo.make(name), manual_chance=True):
        if state.view(astroludo.ALL) != state.view(astroludo.PUBLIC):
            return True
    return state.history(astroludo.ALL) != state.history(astroludo.PUBLIC)


HIDDEN_CASES = [case for case, (name, _) in CASES.items() if has_secrets(name)]
