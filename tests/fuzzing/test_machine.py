"""`GameMachine`, subclassed as a user would."""

import pytest
from hypothesis import Phase
from hypothesis.stateful import invariant, precondition, rule, run_state_machine_as_test

import astroludo
from astroludo import ALL, carcassonne, constellations
from astroludo.testing import GameMachine, card_sets, games, tile_sets
from fuzzing.kit import seeded


def test_most_runs_show_their_invariants_the_end_of_a_game(name):
    runs = []

    class Watcher(GameMachine):
        game = astroludo.make(name)

        def on_start(self):
            runs.append(False)

        @invariant()
        def note_the_end(self):
            runs[-1] = self.state.is_over

    run_state_machine_as_test(Watcher, settings=seeded(15))
    assert sum(runs) > len(runs) / 2


def test_on_move_sees_every_step_whichever_rule_played_it():
    own_moves = []

    class Scribe(GameMachine[constellations.State]):
        game = "constellations"
        manual_chance = True

        def on_start(self):
            self.steps, self.events = [], []

        def on_move(self, move, events):
            self.steps.append(str(move))
            self.events += events

        @precondition(lambda self: self.state.is_legal("pass"))
        @rule()
        def always_pass(self):
            own_moves.append(1)
            self.play("PASS")

        @invariant()
        def has_it_all(self):
            assert self.steps == self.state.history(ALL)
            assert self.events == self.state.events(ALL)

    run_state_machine_as_test(Scribe, settings=seeded(10))
    assert own_moves


def test_a_bug_at_the_very_end_is_found_and_its_record_printed():
    class Tally(GameMachine):
        game = carcassonne.Game()

        def on_start(self):
            self.total = 0

        def on_move(self, move, events):
            scored = [it for it in events if isinstance(it, carcassonne.PointsScored)]
            self.total += sum(it.points for it in scored if it.cause != "game_end")

        @invariant()
        def agrees(self):
            assert self.total == sum(self.state.scores)

    with pytest.raises(AssertionError) as failure:
        run_state_machine_as_test(Tally, settings=seeded(20, phases=[Phase.generate]))
    (line,) = [note for note in failure.value.__notes__ if note.startswith("Replay with: ")]
    assert eval(line.removeprefix("Replay with: "), {"astroludo": astroludo}).is_over


def test_the_printed_steps_can_be_kept_as_a_test(name):
    components = {"carcassonne": {"tiles": tile_sets()}, "constellations": {"cards": card_sets()}}
    failures = []

    class Impatient(GameMachine):
        game = games(name, **components.get(name, {}))

        @invariant()
        def is_early(self):
            if self.state.is_over or len(self.state.history(ALL)) > 20:
                failures.append(self.state.record())
                raise OverflowError

    with pytest.raises(OverflowError) as failure:
        run_state_machine_as_test(Impatient, settings=seeded(20, phases=[Phase.generate]))
    found, notes = failures[-1], "\n".join(failure.value.__notes__)
    steps = notes[notes.index("state = Impatient()") :].partition("Replay with: ")[0]
    with pytest.raises(OverflowError):
        exec(steps, {"astroludo": astroludo, "Impatient": Impatient})
    assert failures[-1] is not found
    assert failures[-1] == found


def test_a_machine_can_be_driven_outside_hypothesis(capsys):
    machine = GameMachine()
    machine.start_game(game=carcassonne.Game(), seed=1)
    first = machine.state.legal_moves()[0]
    machine.play_on(move=first, percent=0, seed=0)
    machine.teardown()
    assert machine.state.history(ALL)[-1] == str(first)
    assert capsys.readouterr().out == ""
