"""What a bot thinks of one decision."""

import statistics
from typing import NamedTuple, Protocol

from astroludo.bots import Analysis, Greedy
from astroludo.state import State

_FEW_VISITS = 0.1
"""A move with less than this share of the best move's visits has no value to trust."""
_DEALS = 3


class Analyst(Protocol):
    """A bot that can say what it thinks of each move, as `Search` does."""

    def analyze(self, state: State, seed: int, /) -> Analysis:
        """Anything with `best`, `actions`, `visits` and `values`."""


class Option(NamedTuple):
    """A legal action, and its expected return if it has been tried."""

    action: int
    visits: int
    value: float | None


class Rating(NamedTuple):
    """The options, the best first, and which of them was played."""

    seat: int
    options: tuple[Option, ...]
    played: Option | None

    @property
    def best(self) -> Option:
        """The bot's choice."""
        return self.options[0]


def rate(analyst: Analyst, state: State, seat: int, played: int | None, seed: int) -> Rating:
    """Rates the decision of `seat`, knowing only what that seat does."""
    options = _options(analyst, state, seat, seed)
    best = options[0]
    index = next((index for index, it in enumerate(options) if it.action == played), None)
    if index and best.value is not None and options[index].visits < _FEW_VISITS * best.visits:
        # A search hardly tries what it takes for a blunder, and those are the moves to find.
        loss = _loss(analyst, state, seat, (best.action, options[index].action), seed)
        value = None if loss is None else max(-1, best.value - max(0, loss))
        options[index] = options[index]._replace(value=value)
    return Rating(seat, tuple(options), None if index is None else options[index])


def _options(analyst: Analyst, state: State, seat: int, seed: int) -> list[Option]:
    found = analyst.analyze(state.determinize(seat, seed, manual_chance=False), seed)
    if sorted(found.actions) != state.legal_actions() or found.best not in found.actions:
        raise ValueError("analyze must give each legal action once, and the best among them")
    options = [
        Option(int(action), int(visits), None if value is None or value != value else float(value))
        for action, visits, value in zip(found.actions, found.visits, found.values, strict=True)
    ]
    return sorted(options, key=lambda it: (it.action != found.best, -it.visits))


def _loss(
    analyst: Analyst, state: State, seat: int, pair: tuple[int, int], seed: int
) -> float | None:
    """How much less the second action is worth than the first, on the same cards and dice."""
    losses = []
    for deal in range(_DEALS * seed, _DEALS * (seed + 1)):
        dealt = state.determinize(seat, deal, manual_chance=False)
        first, second = (_value_after(analyst, dealt.copy(), seat, it, deal) for it in pair)
        if first is not None and second is not None:
            losses.append(first - second)
    return statistics.fmean(losses) if losses else None


def _value_after(analyst: Analyst, state: State, seat: int, action: int, seed: int) -> float | None:
    """The value of the seat's next decision, since an analyst speaks only for the seat to move."""
    state.apply(action)
    while state.player not in (seat, None):
        state.apply(Greedy().choose(state, seed))
    return state.returns[seat] if state.is_over else _options(analyst, state, seat, seed)[0].value


def chance_to_win(value: float, winners: int, players: int) -> float:
    """The chance that gives a seat this expected return, if its side has `winners` seats."""
    win, loss = 1 / winners, -1 / (players - winners)
    return min(1, max(0, (value - loss) / (win - loss)))
