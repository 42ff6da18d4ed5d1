"""States that differ as little as can be: by a step or two, or by one field of the position."""

import contextlib
import json
from collections import defaultdict

from astroludo import SetupError
from json_paths import paths, value_at, with_value

_STEPS = (1, -1, 2, 64, 128, 256)
"""The large ones meet a cap, or wrap around a byte."""


def siblings(state, rng, count=12):
    """Some children of a state, and some of theirs."""
    actions = state.legal_actions()
    start = rng.randrange(max(len(actions) - count, 0) + 1)
    # Actions with ids side by side differ the least.
    for action in actions[start : start + count]:
        child = state.copy()
        child.apply(action)
        yield child
        for second in child.legal_actions()[-2:]:
            grandchild = child.copy()
            grandchild.apply(second)
            yield grandchild


def position_of(state):
    """Without the options, which may be long and cannot be edited."""
    return {key: value for key, value in state.to_dict().items() if key != "options"}


def fields_of(position):
    """The paths into a position, by field. A field is a path without its places in lists."""
    fields = defaultdict(list)
    for path in paths(position):
        if path and path[0] not in ("format", "rules"):
            fields[tuple(key for key in path if isinstance(key, str)), len(path)].append(path)
    return fields


class Editor:
    """Edits positions with the values that their fields have in others."""

    def __init__(self, game, positions):
        self._game, seen = game, defaultdict(set)
        for position in positions:
            for field, places in fields_of(position).items():
                seen[field].update(json.dumps(value_at(position, path)) for path in places)
        self._values = {field: sorted(texts) for field, texts in seen.items() if len(texts) > 1}

    def edits(self, position, rng, share):
        """The possible states with one field changed, for a share of the fields."""
        for field, places in fields_of(position).items():
            if field not in self._values or rng.random() > share:
                continue
            path, other = rng.choice(places), rng.choice(places)
            value = value_at(position, path)
            edited = [with_value(position, path, it) for it in self._others(field, value, rng)]
            # Two pieces or players that trade a value leave every total as it was.
            for data in [*edited, _swapped(position, path, other)]:
                with contextlib.suppress(SetupError):
                    yield self._game.state_from_dict(data, manual_chance=True)

    def _others(self, field, value, rng):
        known = self._values[field]
        yield from map(json.loads, known if len(known) <= 6 else rng.sample(known, 3))
        if type(value) is int:
            yield from (value + step for step in _STEPS)
        elif isinstance(value, list) and value:
            at = rng.randrange(len(value))
            yield value[:at] + value[at + 1 :]
            yield [*value, value[at]]
            yield _swapped(value, [at], [at - 1])
        elif isinstance(value, dict) and len(value) > 1:
            # Trading two counts of a hand keeps its size.
            yield _swapped(value, *([key] for key in rng.sample(list(value), 2)))


def _swapped(data, a, b):
    return with_value(with_value(data, a, value_at(data, b)), b, value_at(data, a))
