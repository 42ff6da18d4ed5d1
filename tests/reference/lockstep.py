"""One step of playing the same game in the engine and in a reference.

`spellings` maps each step that the reference allows to its listed form.
"""

from scripted import odds


def compare_turn(state, reference, spellings):
    """Both have the same moves, player, scores and winners."""
    assert sorted(map(str, state.legal_moves())) == sorted(set(spellings.values()))
    assert state.player == reference.player
    assert state.is_chance == bool(reference.probabilities())
    assert state.is_over == (reference.phase == "over")
    assert (state.scores, state.winners) == (tuple(reference.scores), reference.winners)
    assert state.projected_scores == reference.projected_scores


def choose_step(state, reference, spellings, policy, rng):
    """A step of the reference's, by the odds that both must give or by `policy`, and a spelling."""
    moves = sorted(set(spellings.values()))
    if chances := reference.probabilities():
        assert odds(state) == {step: float(chance) for step, chance in chances.items()}
        (move,) = rng.choices(moves, [float(chances[step]) for step in moves])
    else:
        move = policy(rng, reference, moves)
    return move, rng.choice(sorted(text for text in spellings if spellings[text] == move))
