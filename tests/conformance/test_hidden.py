"""Hidden information stays hidden."""

import pickle

import pytest

import astroludo
from astroludo import ALL, PUBLIC
from conformance.games import HIDDEN_CASES, build, finish, has_secrets, midgame, samples, viewers
from conformance.look_alikes import look_alike_pairs

with_secrets = pytest.mark.parametrize("game", [build(it) for it in HIDDEN_CASES], ids=HIDDEN_CASES)


def honest(state, seat, seed):
    return state.determinize(seat, seed)


def cheating(state, seat, seed):
    return state.copy(seed=seed)


def seen_by(state, seat):
    moves = state.legal_moves() if state.player == seat else None
    actions = state.legal_actions() if state.player == seat else None
    public = (state.player, state.scores, state.to_text(seat))
    return state.view(seat), state.history(seat), state.events(seat), moves, actions, public


def check_reads_no_secret(game, determinize):
    for state, other, seat in look_alike_pairs(game):
        for seed in range(3):
            ours, theirs = determinize(state, seat, seed), determinize(other, seat, seed)
            assert ours == theirs
            assert ours.history(ALL) == theirs.history(ALL)
            assert pickle.dumps(ours) == pickle.dumps(theirs)


def check_secrets_vary(game, determinize):
    state = midgame(game)
    assert len({determinize(state, 0, seed).key() for seed in range(50)}) > 10


@pytest.mark.parametrize(
    ("name", "hides"), [("carcassonne", False), ("constellations", True), ("starfarers", True)]
)
def test_secrets_are_found_where_the_rules_have_them(name, hides):
    # A game that showed everything to everyone would otherwise slip out of the tests below.
    assert has_secrets(name) == hides


@with_secrets
def test_states_that_differ_in_secret_look_alike(game):
    for state, other, seat in look_alike_pairs(game):
        assert state.view(ALL) != other.view(ALL)
        assert seen_by(state, seat) == seen_by(other, seat)
        assert seen_by(state, PUBLIC) == seen_by(other, PUBLIC)


@with_secrets
@pytest.mark.parametrize("check", [check_reads_no_secret, check_secrets_vary])
def test_determinize_does_not_leak(game, check):
    check(game, honest)


@with_secrets
@pytest.mark.parametrize("check", [check_reads_no_secret, check_secrets_vary])
def test_the_leak_checks_catch_a_determinize_that_returns_the_true_state(game, check):
    look_alike_pairs(game)
    with pytest.raises(AssertionError):
        check(game, cheating)


def test_a_determinization_is_valid_and_looks_alike(game):
    for index, state in enumerate(samples(game, 4, 25, manual_chance=True)):
        for seat in range(game.num_players):
            twin = state.determinize(seat, index)
            twin.check()
            assert seen_by(twin, seat) == seen_by(state, seat)
            assert (twin.seed, twin.manual_chance) == (index, True)
            assert twin.determinize(seat, 5) == state.determinize(seat, 5)
        assert finish(twin.copy(manual_chance=False)).is_over


def test_a_determinization_does_not_know_the_dice(game):
    state = midgame(game)
    ends = [finish(it.determinize(0, 9)).history(ALL) for it in (state, state.copy(seed=1234))]
    assert ends[0] == ends[1] != finish(state.copy()).history(ALL)


def test_a_determinization_forgets_what_the_seat_did_not_see(game):
    state = midgame(game)
    twin = state.determinize(1, 7)
    for kept in (twin, pickle.loads(pickle.dumps(twin))):
        assert kept.history(ALL) == kept.history(1) == state.history(1)
        assert kept.events(ALL) == state.events(1)
        both_saw = [
            ours if "?" in ours else theirs
            for ours, theirs in zip(state.history(0), state.history(1), strict=True)
        ]
        assert kept.history(0) == kept.determinize(0, 1).history(ALL) == both_saw
        assert [kept.events(it) for it in viewers(game)] == [
            twin.events(it) for it in viewers(game)
        ]


def test_a_determinization_starts_where_it_was_made(game):
    state = midgame(game)
    twin = state.determinize(state.player, 7)
    start = twin.to_dict()
    twin.apply(twin.legal_actions()[0])
    twin.undo()
    with pytest.raises(astroludo.UndoError):
        twin.undo()
    record = finish(twin).record()
    assert record.start == start
    assert twin.history(ALL) == [*state.history(state.player), *record.steps]
    assert record.replay() == twin
