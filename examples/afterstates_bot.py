"""A bot that rates every whole turn at once, with `afterstates`."""

import numpy as np

import astroludo


class Projector:
    """Plays the turn after which it would lead by most if the game ended."""

    def choose(self, state: astroludo.State, seed: int) -> int:
        seat, turns = state.player, state.afterstates(depth=2)
        assert seat is not None
        # Points in hand count a little more, since they bring a meeple home.
        points = turns.projected_scores + turns.scores / 2
        leads = points[:, seat] - np.delete(points, seat, axis=1).max(axis=1)
        best = np.random.default_rng(seed).choice(np.flatnonzero(leads == leads.max()))
        return int(turns.actions[best, 0])


def main(games: int = 400) -> astroludo.MatchResult:
    bots: list[astroludo.bots.Bot] = [Projector(), astroludo.bots.Random()]
    return astroludo.run_match(astroludo.make("carcassonne"), bots, games=games, seed=1)


if __name__ == "__main__":
    print(main())
