"""Expectimax over Carcassonne's battles and draws, with manual chance.

python examples/expectimax.py
"""

from dataclasses import dataclass

import astroludo
from astroludo import carcassonne
from astroludo.bots import Random


@dataclass(frozen=True)
class Expectimax:
    """For two players. `depth` counts decisions, dice and draws alike, since ties can recur."""

    depth: int = 3

    def choose(self, state: astroludo.State, seed: int) -> int:
        seat = state.player
        assert seat is not None
        state = state.copy(manual_chance=True)
        return max(state.legal_actions(), key=lambda it: value_after(state, it, seat, self.depth))


def value_after(state: astroludo.State, action: int, seat: int, depth: int) -> float:
    state.apply(action)
    result = value(state, seat, depth - 1)
    state.undo()
    return result


def value(state: astroludo.State, seat: int, depth: int) -> float:
    """The lead that `seat` can expect `depth` steps from now."""
    if depth == 0 or state.is_over:
        return state.scores[seat] - state.scores[1 - seat]
    if state.is_chance:
        return sum(p * value_after(state, it, seat, depth) for it, p in state.chance_outcomes())
    values = (value_after(state, it, seat, depth) for it in state.legal_actions())
    return max(values) if state.player == seat else min(values)


def main(games: int = 10) -> astroludo.MatchResult:
    return astroludo.run_match(carcassonne.Game(), [Expectimax(), Random()], games=games, seed=1)


if __name__ == "__main__":
    print(main())
