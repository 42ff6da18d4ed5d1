"""Questions and checks that the tests of any game's rules put to a scripted state."""

import re

import pytest

from astroludo import ALL, IllegalMoveError


def legal(state):
    moves = [str(move) for move in state.legal_moves()]
    assert len(moves) == len(set(moves)), moves
    return set(moves)


def odds(state):
    return {str(state.decode_action(action)): p for action, p in state.chance_outcomes()}


def refusal(state, move):
    """The error that `move` raises, which must leave the state as it was."""
    before, history = state.copy(), state.history(ALL)
    assert not state.is_legal(move)
    with pytest.raises(IllegalMoveError) as caught:
        state.play(move)
    assert state == before
    assert state.history(ALL) == history
    return caught.value


def check_explanation(state, move, reason, named):
    """The move is refused for that reason, in words that match each of the `named` patterns."""
    error = refusal(state, move)
    assert error.reason == reason
    # A message that merely repeats the move names no cause.
    explanation = str(error).replace(move, "")
    for pattern in named:
        assert re.search(pattern, explanation), error


def check_spellings(state, listed, others):
    """Each of the `others` plays just as the `listed` move does, in a fresh `state()`."""
    expected = state()
    action = expected.encode_move(listed)
    events = expected.play(listed)
    for other in others:
        twin = state()
        assert twin.encode_move(other) == action
        assert twin.play(other) == events
        assert (twin, twin.key()) == (expected, expected.key())
        assert twin.history(ALL)[-1] == listed
