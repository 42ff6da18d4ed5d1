"""`shrink`."""

import runpy
from dataclasses import replace
from pathlib import Path

import pytest

from astroludo import ALL, Record, RecordError, SetupError, carcassonne, constellations, starfarers
from astroludo.testing import shrink
from fuzzing.kit import part_of_game, whole_game

EXAMPLE = Path(__file__).parents[2] / "examples" / "find_a_bug.py"


def has(event_type):
    return lambda record: any(isinstance(it, event_type) for it in record.replay().events(ALL))


def test_a_battle_shrinks_to_two_turns():
    short = shrink(whole_game("carcassonne"), has(carcassonne.BattleWon))
    assert has(carcassonne.BattleWon)(short)
    # A planet is taken and attacked, each army rolls, and the next tile is drawn.
    verbs = [step.split()[0] for step in short.steps]
    assert verbs == ["draw", "place", "deploy"] * 2 + ["roll", "roll", "draw"]


def test_a_late_failure_loses_the_steps_before_it():
    record = whole_game("constellations")
    last_card = next(step for step in reversed(record.steps) if step.startswith("draw"))
    short = shrink(record, lambda record: last_card in record.steps)
    assert last_card in short.steps
    assert len(short.steps) == 6


def test_a_long_game_shrinks_to_a_few_turns():
    record, docks = whole_game("starfarers"), has(starfarers.StationFounded)
    short = shrink(record, docks)
    assert docks(short)
    assert len(short.steps) < len(record.steps) / 6


def test_fails_sees_only_legal_records_with_the_same_start_that_rest_as_the_given_one(name):
    played = part_of_game(name, 0.3)
    state = played.game.state_from_dict(played.to_dict(), seed=1)
    for _ in range(12):
        state.apply(state.legal_actions()[-1])
    record, seen = state.record(), []

    def fails(candidate):
        seen.append(candidate)
        return len(candidate.steps) >= 5

    short = shrink(record, fails)
    assert 5 <= len(short.steps) < len(record.steps)
    assert all(it.start == record.start and not it.replay().is_chance for it in seen)
    assert shrink(record, fails) == short


def test_a_record_that_ends_at_chance_may_shrink_to_nothing():
    record = whole_game("constellations")
    assert shrink(replace(record, steps=record.steps[:3]), lambda record: True).steps == ()


def test_an_exception_ends_the_search():
    record, calls = whole_game("carcassonne"), []

    def fails(candidate):
        calls.append(candidate)
        return 1 / (candidate == record)

    with pytest.raises(ZeroDivisionError):
        shrink(record, fails)
    assert len(calls) == 2


def test_when_time_runs_out_the_record_still_fails():
    record = whole_game("carcassonne")
    assert shrink(record, has(carcassonne.BattleWon), seconds=1e-12) == record


def test_shrinking_stops_on_ctrl_c(ctrl_c):
    record = whole_game("starfarers")
    ctrl_c(lambda: shrink(record, record.__eq__, seconds=600))


def test_mistakes_are_named():
    record = whole_game("constellations")
    with pytest.raises(SetupError, match="nothing to shrink"):
        shrink(record, lambda record: False)
    with pytest.raises(RecordError, match="step 1"):
        shrink(Record(constellations.Game(), ("pass",)), bool)
    with pytest.raises(TypeError, match="state.record()"):
        shrink(record.replay(), bool)
    with pytest.raises(SetupError, match="seconds"):
        shrink(record, bool, seconds=float("nan"))


def test_the_example_finds_and_shrinks_its_planted_bug(capsys):
    example = runpy.run_path(str(EXAMPLE), run_name="__main__")
    printed = capsys.readouterr().out
    record = Record.from_json(printed[printed.index("{") : printed.rindex("}") + 1])
    assert example["is_misjudged"](record.replay())
    assert len(record.steps) <= 13
