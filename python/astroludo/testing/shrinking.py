"""Reducing a record to a short one that still shows a failure."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from astroludo import Record, SetupError, _native
from astroludo._arguments import check_function, to_float


def shrink(record: Record, fails: Callable[[Record], object], *, seconds: float = 60.0) -> Record:
    """The shortest record found on which `fails` is still true.

    `fails` gets only legal records with the game and start of `record`. They end at a chance step
    only if `record` does. An exception from it ends the search and is passed on. The result is the
    same every time, unless `seconds` run out: then it is the best so far.
    """
    if not isinstance(record, Record):
        raise TypeError(f"shrink takes a Record, not {type(record).__name__}: use state.record()")
    check_function(fails, "fails")
    seconds = to_float(seconds, "seconds")
    if not seconds > 0:
        raise SetupError(f"seconds must be above 0, not {seconds}")
    at_rest = not record.replay().is_chance
    if not fails(record):
        raise SetupError("`fails` is false on the record as given, so there is nothing to shrink")
    best = record

    def attempt(steps: Sequence[str]) -> bool:
        nonlocal best
        candidate = replace(record, steps=tuple(steps))
        if not fails(candidate):
            return False
        best = candidate
        return True

    _native.shrink(record.replay(0), record.steps, attempt, at_rest, seconds)
    return best
