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
    """The positions that a search hands to an `Evaluator`, with a row for each.

    Each is a decision. In each, all that the searching seat cannot see has been dealt anew, so a
    rival's row shows that rival's hand in this deal, and not its true one. The arrays are the
    evaluator's to keep, and `len` counts the rows.
    """

    observations: NDArray[Any]
    """What the seat to move sees, of shape `(rows, layout.size)`."""
    masks: NDArray[np.bool_]
    """Whether each action is legal, of shape `(rows, num_actions)`."""
    players: NDArray[np.int64]
    """The seat to move."""
    _state: Callable[[int], StateT_co] = field(repr=False)

    def state(self, index: int) -> StateT_co:
        """One row as a state with no history. It can be had only until the evaluator returns."""
        index = to_int(index, "index")
        if not 0 <= index < len(self):
            raise SetupError(f"index must be from 0 to {len(self) - 1}, not {index}")
        return self._state(index)

    def __len__(self) -> int:
        return len(self.players)


Evaluator: TypeAlias = Callable[[Leaves[Any]], tuple[ArrayLike | None, ArrayLike]]
"""A function that judges `Leaves` for `bots.Search` or `SelfPlay`, and returns `logits, values`.

- `logits` has the shape `(rows, num_actions)`. Only the legal actions are read, and `-inf` rules
  one out. `None` stands for the ratings of `Greedy().rate`.
- `values` has the shape `(rows, players)`, and holds expected returns from -1 to 1. Column 0 is for
  the seat to move, and the other seats follow in turn order.

A wrong shape, a NaN or any other infinity is a `SetupError` that names its place. The function's
own exceptions are passed on as they are.

Examples:
    >>> import numpy as np
    >>> import astroludo
    >>> def no_opinion(leaves):
    ...     return np.zeros(leaves.masks.shape), np.zeros((len(leaves), 2))
    >>> state = astroludo.make("carcassonne").new_state(seed=1)
    >>> astroludo.bots.Search(0, evaluator=no_opinion).analyze(state, seed=1).policy
    (0.25, 0.25, 0.25, 0.25)
"""


def _check_evaluator(evaluator: object) -> None:
    if isinstance(evaluator, type):
        raise TypeError(f"evaluator must be an instance of {evaluator.__name__}, not the class")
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
    if not isinstance(answer, tuple | list):
        raise TypeError(f"the evaluator must return (logits, values), not {type(answer).__name__}")
    if len(answer) != 2:
        raise TypeError(f"the evaluator must return (logits, values): 2 items, not {len(answer)}")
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
