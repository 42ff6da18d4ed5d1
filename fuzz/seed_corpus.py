"""Fills corpus/ with valid inputs, from which the targets reach the deep checks at once."""

import hashlib
import json
from pathlib import Path

from hypothesis import HealthCheck, given, settings

from astroludo import ALL, Record, State, carcassonne, constellations
from astroludo.testing import states

CORPUS = Path(__file__).parent / "corpus"
STEPS_IN_A_RECORD = 30


def save(target: str, text: str) -> None:
    """Adds one input to a target's corpus."""
    (CORPUS / target).mkdir(parents=True, exist_ok=True)
    name = hashlib.sha256(text.encode()).hexdigest()[:16]
    (CORPUS / target / name).write_text(text, encoding="utf-8")


@settings(max_examples=600, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(states(manual_chance=True))
def save_inputs(state: State) -> None:
    """Adds what one state gives to each corpus."""
    game, record = state.game, state.record()
    save("position", json.dumps(state.to_dict()))
    # Short, so that a run is quick: the last steps, from the position before them.
    cut = max(0, len(record.steps) - STEPS_IN_A_RECORD)
    start = record.replay(cut).to_dict() if cut else None
    save("record", Record(game, record.steps[cut:], start).to_json())
    for step in state.history(ALL)[-5:]:
        save("notation", step)
    save("components", json.dumps(game.options))
    if isinstance(game, carcassonne.Game):
        save("components", game.tiles.to_toml())
    if isinstance(game, constellations.Game):
        save("components", game.cards.to_toml())


if __name__ == "__main__":
    save_inputs()
