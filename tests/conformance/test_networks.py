"""Networks that run in Rust, and `Expert`."""

import json
import pickle
from importlib import resources

import numpy as np
import pytest

import astroludo
from astroludo import Batch, Network, SetupError
from astroludo.bots import Expert, Greedy, Search
from conformance.evaluators import random_network, zeros
from conformance.games import midgame, samples

GAME = astroludo.make("carcassonne")


def test_a_network_computes_what_numpy_does(game):
    network = random_network(game)
    values = rows = np.array([state.heuristics(0) for state in samples(game, 1, 8)])
    for weights, biases in network.layers[:-1]:
        values = np.maximum(values @ weights + biases, 0)
    weights, biases = network.layers[-1]
    assert network.log_odds(rows) == pytest.approx((values @ weights + biases)[:, 0], abs=1e-4)


def test_inputs_are_found_by_name():
    network = Network(GAME, [([[2], [10]], [1])], inputs=["tiles_left", "rivals"])
    # Of 76 tiles, only the start has been placed.
    assert network.log_odds(GAME.new_state(1).heuristics(0)) == 2 * 75 + 10 + 1


@pytest.mark.parametrize("name", ["carcassonne", "carcassonne_classic", "constellations"])
def test_a_move_is_rated_by_its_best_afterstate(name):
    game = astroludo.make(name)
    network, state = random_network(game, breadth=1000, sharpness=2), midgame(game, decisions=12)
    best = dict.fromkeys(state.legal_actions(), -np.inf)
    for run in state.afterstates(depth=2).actions:
        after = state.copy(manual_chance=True)
        for action in run:
            after.apply(action)
        best[run[0]] = max(best[run[0]], network.log_odds(after.heuristics(state.player)))
    odds = np.exp(2 * np.array(list(best.values())))
    policy = Search(0, evaluator=network).analyze(state, 1).policy
    assert policy == pytest.approx(odds / odds.sum(), abs=1e-5)


def test_without_breadth_rollouts_grow_no_tree():
    # After a tile the same seat may place a meeple, and a tree's line goes on with that decision.
    state = GAME.new_state(1)
    flat, deep = (
        Search(400, evaluator=random_network(GAME, breadth=0, rollout_turns=it)).analyze(state, 1)
        for it in (2, 0)
    )
    assert flat.simulations == deep.simulations == 400
    assert len(flat.line) == 1 < len(deep.line)


def test_numbers_in_notes_are_not_rounded():
    notes = {"entropy": 2**127 + 1, "rates": np.random.default_rng(1).random(200).tolist()}
    assert Network.from_json(random_network(GAME, notes=notes).to_json()).notes == notes


def test_a_network_is_saved_and_pickled_whole(tmp_path):
    network = random_network(GAME, sharpness=3.5, rollout_turns=2, notes={"by": ["Zoë", 1]})
    network.save(tmp_path / "net.json")
    for again in (Network.load(tmp_path / "net.json"), pickle.loads(pickle.dumps(network))):
        assert again == network != random_network(GAME, seed=1)
        assert (again.breadth, again.sharpness, again.rollout_turns) == (2, 3.5, 2)
        assert (again.game_name, again.notes) == ("carcassonne", {"by": ["Zoë", 1]})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "format"),
        ({"notes": [1]}, "notes: invalid type"),
        ({"game": "chess"}, 'unknown game "chess"'),
        ({"inputs": ["lead", "luck"]}, 'carcassonne has no heuristic "luck"'),
        ({"inputs": ["lead", "lead"]}, "named twice"),
        ({"inputs": ["lead"]}, "layer 0 has 2 rows of weights for 1 inputs"),
        ({"layers": []}, "1 to 8 layers"),
        ({"layers": [{"weights": [[1], [1, 2]], "biases": [0]}]}, "each row needs 1 weights"),
        ({"layers": [{"weights": [[1, 1], [1, 2]], "biases": [0, 0]}]}, "one output, not 2"),
        ({"layers": [{"weights": [[1], [1e9]], "biases": [0]}]}, "a number outside"),
        ({"breadth": -1}, "breadth"),
        ({"sharpness": 0}, "sharpness"),
        ({"rollout_turns": 10**6}, "rollout_turns"),
        ({"depth": 3}, "depth"),
    ],
)
def test_a_faulty_network_is_refused(change, message):
    fields = json.loads(Network(GAME, [([[1], [1]], [0])], inputs=["lead", "scale"]).to_json())
    with pytest.raises(SetupError, match=message):
        Network.from_json(json.dumps(fields | change))


@pytest.mark.parametrize("layer", [([[np.nan]], [0]), ([1], [0]), [[[1]]], 5])
def test_a_faulty_layer_is_refused(layer):
    with pytest.raises(SetupError, match="layer 0"):
        Network(GAME, [layer], inputs=["lead"])


@pytest.mark.parametrize(
    ("setting", "error", "message"),
    [
        ({"breadth": "3"}, TypeError, "breadth must be an integer, not str"),
        ({"breadth": -1}, SetupError, "breadth cannot be -1"),
        ({"rollout_turns": 1.5}, TypeError, "rollout_turns must be an integer, not float"),
        ({"sharpness": np.nan}, SetupError, "sharpness cannot be nan"),
        ({"notes": "mine"}, TypeError, "notes must be a Mapping, not str"),
    ],
)
def test_a_faulty_setting_is_named(setting, error, message):
    with pytest.raises(error, match=message):
        Network(GAME, [([[1]], [0])], inputs=["lead"], **setting)


def test_equal_networks_hash_alike():
    first = Network(GAME, [([[1]], [0.0])], inputs=["lead"], notes={"rounds": 1})
    second = Network(GAME, [([[1]], [-0.0])], inputs=["lead"], notes={"rounds": 1.0})
    assert len({first, second}) == 1


@pytest.mark.parametrize("file", list((resources.files("astroludo") / "networks").iterdir()))
def test_a_shipped_network_is_small_and_tells_how_it_was_made(file):
    assert len(file.read_bytes()) <= 1_000_000
    assert Network.load(file).notes.keys() >= {"command", "seed", "cpu_seconds"}


def test_expert_reads_no_secret_and_is_an_opponent_in_a_batch(game):
    for seed, state in enumerate(samples(game, 1, 10)[:-1]):
        action = Expert(8).choose(state, seed)
        assert action in state.legal_actions()
        assert action == Expert(8).choose(state.determinize(state.player, 99), seed)
    batch = Batch(game, 2, seed=1, layout=2, opponents=Expert(2))
    step = batch.reset()
    twin = pickle.loads(pickle.dumps(batch))
    for _ in range(6):
        actions = step.masks.argmax(axis=1)
        step = batch.step(actions)
        assert (twin.step(actions).observations == step.observations).all()


def test_a_batch_refuses_an_evaluator_in_python():
    with pytest.raises(SetupError, match="no evaluator but a Network"):
        Batch(GAME, 2, seed=1, opponents=Search(4, evaluator=zeros(GAME)))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["carcassonne", "carcassonne_classic", "constellations"])
def test_a_shipped_network_alone_beats_greedy(name):
    match = astroludo.run_match(astroludo.make(name), [Expert(0), Greedy()], games=100, seed=7)
    assert match.confidence_intervals()[0][0] > 0.5
