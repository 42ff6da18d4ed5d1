"""How a search consults the user's own network."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from astroludo import _native
from astroludo._arguments import to_int
from astroludo.errors import SetupError
from astroludo.game import Game, StateT_co
from astroludo.network import Network


@dataclass(frozen=True, slots=True, eq=False)
class Leaves(Generic[StateT_co]):
    """Decisions that a search wants judged, a row for each. The arrays are the evaluator's to keep.

    In each, all that the searching seat cannot see has been dealt anew.
    """

    observations: NDArray[Any]
    """For the seat to move."""
    masks: NDArray[np.bool_]
    players: NDArray[np.int64]
    """The seat to move."""
    _state: Callable[[int], StateT_co] = field(repr=False)

    def state(self, index: int) -> StateT_co:
        """One of them as a state with no history. Ask before the evaluator returns."""
        index = to_int(index, "index")
        if not 0 <= index < len(self):
            raise SetupError(f"index must be from 0 to {len(self) - 1}, not {index}")
        return self._state(index)

    def __len__(self) -> int:
        return len(self.players)


Evaluator: TypeAlias = Callable[[Leaves[Any]], tuple[ArrayLike | None, ArrayLike]]
"""Returns `logits, values`, with a row for each leaf.

`logits` has a column for each action id, and only the legal ones are read. `None` stands for
`Greedy`'s ratings. `values[:, 0]` is the expected return of the seat to move, and the other seats
follow in turn.
"""


def _check_evaluator(evaluator: object) -> None:
    if not (callable(evaluator) or isinstance(evaluator, Network)):
        kind = type(evaluator).__name__
        raise TypeError(f"evaluator must be a function or a Network, not {kind}")


def _consult(
    evaluator: Evaluator, asker: _native.Guided | _native.SelfPlay, game: Game, layout: int
) -> bool:
    """Has one batch of leaves judged, if any is left. After an error the same leaves come again."""
    count, *arrays = asker.ask(layout)
    if count == 0:
        return False
    is_waiting = True

    def state(index: int) -> Any:
        if not is_waiting:
            raise SetupError("a leaf's state can be had only until the evaluator returns")
        return game._state(asker.state(index))

    observations, masks, players = (array[:count] for array in arrays)
    try:
        answer = evaluator(Leaves(observations, masks, players, state))
    finally:
        is_waiting = False
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise TypeError(f"the evaluator must return (logits, values), not {type(answer).__name__}")
    logits, values = answer
    asker.answer(
        None if logits is None else _table(logits, "logits", count, game.num_actions, "action id"),
        _table(values, "values", count, game.num_players, "seat"),
    )
    return True


def _table(given: ArrayLike, name: str, rows: int, width: int, column: str) -> NDArray[np.float32]:
    try:
        table = np.asarray(given)
    except Exception as error:
        raise TypeError(f"the evaluator's {name} are no array: {error}") from error
    if not np.can_cast(table.dtype, np.float32, "same_kind"):
        kind = type(given).__name__ if table.ndim == 0 else table.dtype
        raise TypeError(f"the evaluator's {name} must be numbers, not {kind}")
    if table.shape != (rows, width):
        raise SetupError(
            f"the evaluator's {name} must have the shape {(rows, width)}, a row for each leaf and"
            f" a column for each {column}, not {table.shape}"
        )
    return np.require(table, np.float32, ["C", "A"])
