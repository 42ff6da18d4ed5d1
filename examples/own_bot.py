"""A bot of one's own, in a match.

python examples/own_bot.py
cd examples && astroludo match constellations --bots own_bot:Grabber,random
"""

import random

import astroludo
from astroludo.bots import Random


class Grabber:
    """Takes the most points that it can get in up to two decisions in a row."""

    def choose(self, state: astroludo.State, seed: int) -> int:
        # The state is this bot's own copy, with hidden cards and dice made up: it may play on it.
        seat = state.player
        assert seat is not None
        actions = state.legal_actions()
        random.Random(seed).shuffle(actions)
        return max(actions, key=lambda action: score_after(state, action, seat, depth=2))


def score_after(state: astroludo.State, action: int, seat: int, depth: int) -> int:
    state.apply(action)
    if depth > 1 and state.player == seat:
        score = max(score_after(state, it, seat, depth - 1) for it in state.legal_actions())
    else:
        score = state.scores[seat]
    state.undo()
    return score


def main(games: int = 20) -> astroludo.MatchResult:
    game = astroludo.make("constellations")
    return astroludo.run_match(game, [Grabber(), Random()], games=games, seed=1)


if __name__ == "__main__":
    print(main())
