"""The same work in the libraries that astroludo is compared with. None plays the same games."""

import itertools
import random

import numpy as np
import pyspiel
from catanatron import Color, Game, RandomPlayer
from catanatron.game import TURNS_LIMIT
from open_spiel.python.algorithms import mcts
from pettingzoo.classic.connect_four import connect_four

from measuring import Work

_seeds = itertools.count(1)


def tic_tac_toe_loop() -> Work:
    game = pyspiel.load_game("tic_tac_toe")

    def work() -> int:
        decisions, choice = 0, random.choice
        for _ in range(20):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
                decisions += 1
        return decisions

    return work


def go_clones() -> Work:
    state, rng = pyspiel.load_game("go(board_size=9)").new_initial_state(), random.Random(1)
    for _ in range(40):
        # The last action is the pass.
        state.apply_action(rng.choice(state.legal_actions()[:-1]))

    def work() -> int:
        for _ in range(1000):
            state.clone()
        return 1000

    return work


def connect_four_steps() -> Work:
    env = connect_four.env()

    def work() -> int:
        env.reset(seed=next(_seeds))
        steps = 0
        while True:
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                return steps
            env.step(random.choice(np.flatnonzero(observation["action_mask"])))
            steps += 1

    return work


def connect_four_leaves() -> Work:
    """OpenSpiel's Python search in self-play, with 32 simulations and an evaluator of zeros."""

    class Zeros(mcts.Evaluator):
        leaves = 0

        def evaluate(self, state: pyspiel.State) -> object:
            self.leaves += 1
            return np.zeros(2)

        def prior(self, state: pyspiel.State) -> list[tuple[int, float]]:
            actions = state.legal_actions()
            return [(action, 1 / len(actions)) for action in actions]

    game, zeros = pyspiel.load_game("connect_four"), Zeros()
    bot = mcts.MCTSBot(game, 2, 32, zeros, solve=False, random_state=np.random.RandomState(1))

    def work() -> int:
        state, zeros.leaves = game.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(bot.step(state))
        return zeros.leaves

    return work


def catanatron_turns() -> Work:
    """Base Catan for four."""

    def work() -> int:
        game = Game([RandomPlayer(color) for color in Color], seed=next(_seeds))
        while game.winning_color() is None and game.state.num_turns < TURNS_LIMIT:
            game.execute(random.choice(game.state.playable_actions))
        return int(game.state.num_turns)

    return work


def fastcatan_loop() -> Work:
    """Base Catan for four, in C++. It needs Python 3.12."""
    import fastcatan

    env = fastcatan.Env()

    def work() -> int:
        actions, choice = 0, random.choice
        env.reset(seed=next(_seeds))
        while not env.done:
            env.step(choice(env.legal_actions()))
            actions += 1
        return actions

    return work
