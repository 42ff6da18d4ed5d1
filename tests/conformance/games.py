"""The games that must keep the contract, and seeded walks through them."""

import random

import astroludo

CASES = {
    "carcassonne": ("carcassonne", {}),
    "carcassonne-5-reshuffle": ("carcassonne", {"players": 5, "unplaceable": "reshuffle"}),
    "carcassonne-teams": ("carcassonne", {"players": 4, "teams": True, "tiles": "classic-shapes"}),
    "constellations": ("constellations", {}),
    "constellations-4": ("constellations", {"players": 4}),
    "starfarers": ("starfarers", {"victory_points": 7}),
    "starfarers-3-wild": ("starfarers", {"players": 3, "setup": "wild", "max_turns": 40}),
}

HIDDEN_CASES = [case for case, (name, _) in CASES.items() if name != "carcassonne"]


def build(case):
    name, options = CASES[case]
    return astroludo.make(name, **options)


def random_action(state, rng):
    if state.is_chance:
        actions, probabilities = zip(*state.chance_outcomes(), strict=True)
        return rng.choices(actions, probabilities)[0]
    return rng.choice(state.legal_actions())


def walk(game, seed, *, manual_chance=False):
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


def finish(state, seed=0):
    rng = random.Random(seed)
    while not state.is_over:
        state.apply(random_action(state, rng))
    return state


def viewers(game):
    return [*range(game.num_players), astroludo.PUBLIC, astroludo.ALL]
