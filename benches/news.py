"""What a server does after each move: it fetches the news, draws the board and sends a view."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import astroludo
import ours
from astroludo import PUBLIC, Record, State
from astroludo.ui import front_end
from measuring import Row, Work, number, rates

# The cost of news depends on the steps since the last checkpoint, so each of them is timed.
CHECKPOINT_STEPS = 64
EARLY_TURN = 10


def news() -> Iterator[Row]:
    for name in astroludo.GAMES:
        record = ours.state_after(astroludo.make(name), 1).record()
        turns, steps = turn_starts(record), len(record.steps)
        late = steps - CHECKPOINT_STEPS + 1
        yield ratio(
            f"`events` of the newest step on the last turn, {name}",
            "of the tenth's time",
            *(newest_events(record, first) for first in (late, turns[EARLY_TURN - 1])),
            f"; {steps:,} steps",
        )

        # The same positions, from the tenth turn on of a game that starts shortly before them.
        start = [it for it in turns if it < late][-EARLY_TURN:][0]
        short = dataclasses.replace(
            record, start=record.replay(start).to_dict(), steps=record.steps[start:]
        )
        old, young = stretch(record, late), stretch(short, late - start)
        if [it.to_svg() for it in old] != [it.to_svg() for it in young]:
            raise SystemExit(f"{name}: the pictures to be compared differ")
        yield ratio(
            f"`to_svg` on the last turn, {name}",
            "of its time with a short history",
            *(calls([it.to_svg for it in states]) for states in (old, young)),
        )

        state = record.replay(steps // 2)
        work = calls([state.view(0).to_dict] * 100), calls([partial(state.view, 0)] * 100)
        row = ratio(f"`view.to_dict()`, {name}", "of `view()`'s time", *work)
        yield row if name == "starfarers" else dataclasses.replace(row, target=None)


def ratio(title: str, unit: str, work: Work, baseline: Work, remark: str = "") -> Row:
    speed, base = rates(work, baseline)
    detail = f"{number(1e6 / speed)} against {number(1e6 / base)} µs{remark}"
    return Row(title, base / speed, unit, ("<=", 2), detail)


def calls(functions: Sequence[Callable[[], object]]) -> Work:
    def work() -> int:
        for function in functions:
            function()
        return len(functions)

    return work


def turn_starts(record: Record) -> list[int]:
    """How many steps lie before each turn."""
    guide, state = front_end(record.game).guide, record.replay(0)
    starts, active = [], None
    for index, step in enumerate(record.steps):
        if (seat := guide.turn(state.view(PUBLIC))) != active:
            starts.append(index)
        active = seat
        state.play(step)
    return starts


def stretch(record: Record, first: int) -> list[State]:
    """The states after `first` steps and onward: one for each place between two checkpoints."""
    state, states = record.replay(first - 1), []
    for step in record.steps[first - 1 :][:CHECKPOINT_STEPS]:
        state.play(step)
        states.append(state.copy())
    return states


def newest_events(record: Record, first: int) -> Work:
    since, asks = len(record.replay(first - 1).events(0)), []
    for state in stretch(record, first):
        asks.append(partial(state.events, 0, since))
        since += len(asks[-1]())
    return calls(asks)
