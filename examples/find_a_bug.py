"""Finds the bug that is planted in a small evaluator, and shrinks a game that shows it.

Needs the `testing` extra. Run it with `python examples/find_a_bug.py`.
"""

from typing import cast

from hypothesis import Phase, find, settings

from astroludo import PUBLIC, carcassonne
from astroludo.testing import shrink, states


def points_if_it_ended_now(state: carcassonne.State, seat: int) -> int:
    """A seat's score, plus what its meeples would bring in."""
    view = state.view(PUBLIC)
    points = view.scores[seat]
    for feature in view.features:
        for meeple in feature.meeples:
            if meeple.seat == seat:  # The bug: two meeples on one feature are paid twice.
                points += feature.worth
    return points


def is_misjudged(state: carcassonne.State) -> bool:
    """The property: nobody can expect more than all the occupied features are worth."""
    features = state.view(PUBLIC).features
    return any(
        points_if_it_ended_now(state, seat) - score
        > sum(feature.worth for feature in features if seat in feature.owners)
        for seat, score in enumerate(state.scores)
    )


def main() -> None:
    """Prints a short record on which the evaluator is wrong."""
    # In a test suite this is `@given(states(game))` and an assertion. Hypothesis's own shrinking
    # is off here, to show what `shrink` makes of a long game.
    search = settings(derandomize=True, phases=[Phase.generate])
    state = find(states(carcassonne.Game()), is_misjudged, settings=search)
    print(f"The evaluator is wrong after {len(state.record().steps)} steps.")

    record = shrink(state.record(), lambda it: is_misjudged(cast(carcassonne.State, it.replay())))
    print(f"It is also wrong after these {len(record.steps)}:")
    print(record.to_json())
    print(record.replay())


if __name__ == "__main__":
    main()
