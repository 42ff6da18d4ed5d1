"""The OpenSpiel games."""

import copy
import dataclasses
import pickle
import random
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.observation import make_observation

import astroludo
from ai.short_games import GAMES, HIDDEN_GAMES, short, twins
from astroludo import SetupError, constellations
from astroludo.adapters import openspiel
from conformance.games import random_action

each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
each_hidden_game = pytest.mark.parametrize("game", HIDDEN_GAMES, ids=lambda game: game.name)


def walk(game, seed=1):
    """Yields one OpenSpiel state at each step, beside the same game played natively."""
    state, native = openspiel.load(game).new_initial_state(), game.new_state(manual_chance=True)
    rng = random.Random(seed)
    yield state, native
    while not native.is_over:
        action = random_action(native, rng)
        state.apply_action(action)
        native.apply(action)
        yield state, native


def midgame(game):
    return next(
        state
        for state, native in walk(game)
        if state.move_number() > 40 and not native.is_chance and len(native.legal_actions()) > 1
    )


def told(state, seat):
    return (
        state.information_state_string(seat),
        state.information_state_tensor(seat),
        state.observation_string(seat),
        state.observation_tensor(seat),
        [(it, state.action_to_string(seat, it)) for it in state.legal_actions(seat)],
    )


@each_game
def test_openspiels_own_test_passes(game):
    pyspiel.random_sim_test(openspiel.load(game), num_sims=1, serialize=True, verbose=False)


@each_game
def test_it_plays_the_native_game(game):
    for state, native in walk(game):
        assert state.legal_actions() == native.legal_actions()
        assert state.is_chance_node() == native.is_chance
        assert state.chance_outcomes() == native.chance_outcomes()
        assert tuple(state.returns()) == native.returns
        if native.player is not None:
            assert state.current_player() == native.player
            assert np.array_equal(state.observation_tensor(), native.observation(native.player))
            assert state.action_to_string(state.legal_actions()[-1]) == str(
                native.legal_moves()[-1]
            )
    assert state.is_terminal()
    assert state.game_state.record() == native.record()


@each_game
def test_the_python_search_bots_pick_moves(game):
    state, rng = midgame(game), np.random.RandomState(1)
    before, rules = state.serialize(), state.get_game()
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    for bot in (
        ismcts.ISMCTSBot(rules, evaluator, 2.0, 25, random_state=rng),
        mcts.MCTSBot(rules, 2.0, 5, evaluator, random_state=rng),
    ):
        assert bot.step(state) in state.legal_actions()
    assert state.serialize() == before


@each_game
def test_the_learning_environment_plays_to_the_end(game):
    env = rl_environment.Environment(openspiel.load(game))
    step = env.reset()
    while not step.last():
        seen = step.observations
        step = env.step([seen["legal_actions"][seen["current_player"]][0]])
    assert tuple(step.rewards) == env.get_state.game_state.returns


@each_hidden_game
@pytest.mark.parametrize("seat", [0, 1])
def test_a_player_learns_nothing_of_another_hand(game, seat):
    rules = openspiel.load(game)
    one, other = (rules.new_initial_state() for _ in range(2))
    for state, native in zip((one, other), twins(game, seat), strict=True):
        for step in native.record().steps:
            state.apply_action(state.string_to_action(step))
    assert told(one, seat) == told(other, seat)
    for kind in ("information_state_string", "observation_string", "observation_tensor"):
        assert getattr(one, kind)(1 - seat) != getattr(other, kind)(1 - seat)

    for recall in (False, True):
        kind = pyspiel.IIGObservationType(True, recall, pyspiel.PrivateInfoType.NONE)
        public = make_observation(rules, kind)
        assert public.string_from(one, 1 - seat) == public.string_from(other, 1 - seat)

    first, second = (it.resample_from_infostate(seat, lambda: 0.25) for it in (one, other))
    assert first.serialize() == second.serialize()
    assert first.history() == []


@each_game
def test_a_resampled_state_looks_alike_all_through_a_game(game):
    sampler, changed = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0), False
    for state, native in walk(game):
        if native.player is not None and state.move_number() % 7 == 0:
            seat = state.move_number() % game.num_players
            one, other = (state.resample_from_infostate(seat, sampler) for _ in range(2))
            assert told(one, seat) == told(state, seat)
            one.game_state.check()
            changed |= native != one.game_state != other.game_state
    assert changed == (game in HIDDEN_GAMES)


def test_an_information_state_recalls_what_an_observation_forgets():
    game = short("constellations")
    rules, deal = openspiel.load(game), game.new_state(1).record().steps
    one, other = (
        rules.state_from(astroludo.Record(game, steps).replay())
        for steps in (deal, (deal[1], deal[0], *deal[2:]))
    )
    assert one.observation_string(0) == other.observation_string(0)
    assert one.information_state_string(0) != other.information_state_string(0)


@each_game
def test_copies_are_equal_and_apart(game):
    state = midgame(game)
    native, history = state.game_state, state.history()
    for twin in (state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert (twin.game_state, twin.history()) == (native, history)
        twin.apply_action(twin.legal_actions()[0])
        assert (state.game_state, state.history()) == (native, history)


def test_a_pickle_opens_in_a_new_process_which_then_exits_cleanly():
    state = midgame(GAMES[1])
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).game_state.key())"
    run = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(state), capture_output=True, check=True
    )
    assert int(run.stdout) == state.game_state.key()


def test_options_and_components_survive_the_game_string():
    cards = dataclasses.replace(constellations.CardSet.builtin(), name="my-box")
    for game in (
        *GAMES,
        short("carcassonne", players=4, teams=True, colors=["white", "red", "black", "green"]),
        short("constellations", players=3, cards=cards),
        short("starfarers", players=3, setup="wild", max_turns=10_000, offers_per_turn=20),
    ):
        assert pyspiel.load_game(str(openspiel.load(game))).game == game


@pytest.mark.parametrize("name", astroludo.GAMES)
def test_games_load_by_name(name):
    assert pyspiel.load_game(f"astroludo_{name}").game == astroludo.make(name)
    assert pyspiel.load_game(f"astroludo_{name}(players=3)").num_players() == 3


@each_game
def test_an_observation_has_the_layouts_parts(game):
    state = midgame(game)
    observation = make_observation(state.get_game())
    observation.set_from(state, 1)
    expected = game.observation_layout.split(state.game_state.observation(1))
    assert list(observation.dict) == list(expected)
    assert all(np.array_equal(observation.dict[name], part) for name, part in expected.items())


def test_mistakes_are_named():
    rules = openspiel.load(GAMES[0])
    with pytest.raises(TypeError, match="must be a Game"):
        openspiel.load("carcassonne")
    with pytest.raises(SetupError, match="players"):
        pyspiel.load_game("astroludo_carcassonne(players=9)")
    with pytest.raises(SetupError, match="not a state of"):
        rules.state_from(GAMES[1].new_state())
    with pytest.raises(SetupError, match="no parameters"):
        make_observation(rules, params={"size": 1})
    state = rules.new_initial_state()
    with pytest.raises(astroludo.IllegalMoveError):
        state.apply_action(9999)
    assert state.history() == []
