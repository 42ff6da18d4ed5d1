"""What a failing test prints."""

import json

from hypothesis import Verbosity, currently_in_test_context, note, settings
from hypothesis.control import current_build_context

from astroludo import State


def note_replay(state: State) -> None:
    """Has Hypothesis print, if the test fails, an expression that rebuilds `state`."""
    if not currently_in_test_context():
        return
    # Writing a record for each example would cost more than making the example.
    if current_build_context().is_final or settings().verbosity >= Verbosity.verbose:
        text = json.dumps(json.loads(state.record().to_json()))
        note(
            f"Replay with: astroludo.Record.from_json({text!r}).replay()"
            f".copy(seed={state.seed}, manual_chance={state.manual_chance})"
        )
