"""Training data from self-play."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from astroludo import _files, _native, registry
from astroludo._arguments import require, to_int, to_tuple
from astroludo.errors import RecordError, SetupError
from astroludo.game import Game, GameT_co, StateT_co
from astroludo.values import Move

_FORMAT = 1

_SOURCE = np.dtype([(it, np.uint64) for it in ("seed", "first", "own", "turns", "policy", "moves")])
"""Where a row comes from: its game's seed, the places of that game's first decision and of its own
in `_decisions`, its symmetry, and the start and length of its policy in `_shares`."""

_BY_ROW = ("players", "returns", "values", "scores", "games", "_sources")


@dataclass(frozen=True, eq=False, repr=False)
class Samples(Generic[GameT_co]):
    """Training data from `SelfPlay.run`, with a row for each decision, game after game.

    Wherever there is a column for each seat, column 0 is for the seat that decided, and the others
    follow in turn order. `samples[rows]` takes some rows by a slice, indices or a mask, and `len`
    counts them.

    `observations`, `masks`, `policies` and `heuristics` are worked out on first use, by playing the
    games again. A row of them takes about 8 KB in Carcassonne and 20 KB in Starfarers, so take your
    rows first, as in `samples[indices].policies`.

    Examples:
        >>> import astroludo
        >>> game = astroludo.make("carcassonne")
        >>> network = astroludo.Network(game, [([[1.0]], [0.0])], inputs=["lead"], breadth=2)
        >>> samples = astroludo.SelfPlay(game, 1, simulations=0, seed=1).run(network, games=1)
        >>> batch = samples[:32].turned(1)
        >>> batch.policies.shape == (32, game.num_actions), batch.returns.shape
        (True, (32, 2))
    """

    game: GameT_co
    """The rules that the games were played by."""
    layout: int
    """The version of the layout that `observations` has."""
    players: NDArray[np.int64]
    """The seat that decided."""
    returns: NDArray[np.float32]
    """The game's final `State.returns`, of shape `(rows, players)`."""
    values: NDArray[np.float32]
    """The returns that the search expected, of shape `(rows, players)`."""
    scores: NDArray[np.int32]
    """The game's final scores, of shape `(rows, players)`."""
    games: NDArray[np.int64]
    """The game's number, which counts up over all runs of one `SelfPlay`."""
    _sources: NDArray[np.void] = field(repr=False)
    _decisions: NDArray[np.uint16] = field(repr=False)
    _shares: NDArray[np.float32] = field(repr=False)

    @cached_property
    def observations(self) -> NDArray[Any]:
        """What the seat knew when it decided, of shape `(rows, layout.size)`."""
        return self._replay().observations(self.layout)

    @cached_property
    def masks(self) -> NDArray[np.bool_]:
        """Whether each action was legal, of shape `(rows, num_actions)`."""
        return self._by_action(np.True_)

    @cached_property
    def policies(self) -> NDArray[np.float32]:
        """The search's improved policy, of shape `(rows, num_actions)`.

        It is the target for an evaluator's logits. Each row adds up to 1.
        """
        return self._by_action(self._legal_shares())

    @property
    def actions(self) -> NDArray[np.int64]:
        """The action that was played."""
        return self._listing[1]

    @cached_property
    def heuristics(self) -> NDArray[np.float32]:
        """Each seat's `State.heuristics` just after the action, before any chance step.

        The shape is `(rows, players, len(game.heuristic_names))`.
        """
        shape = len(self), self.game.num_players, len(self.game.heuristic_names)
        return self._replay().heuristics().reshape(shape)

    def state(self: "Samples[Game[StateT_co, Move]]", index: int) -> StateT_co:
        """The real game at one row's decision, with its history and secrets, and never turned."""
        source = self._sources[to_int(index, "index")]
        state: Any = self.game.new_state(int(source["seed"]))
        for action in self._decisions[source["first"] : source["own"]]:
            state.apply(action)
        return state  # type: ignore[no-any-return]

    def turned(self, turns: ArrayLike) -> Self:
        """The same rows with the table turned clockwise about the first piece.

        A tile game is the same game when turned, so this gives more data for free. Observations,
        masks, policies and actions turn together. Mirror images are not offered, since a set need
        not hold a piece's mirror image.

        Args:
            turns: Quarter turns, as one number or one for each row. Each is below
                `game.num_symmetries`: 0 to 3 in the tile games, and only 0 in Starfarers.
        """
        quarters, ways = np.asarray(turns), self.game.num_symmetries
        if quarters.dtype.kind not in "iu":
            raise TypeError(f"turns must be integers, not {quarters.dtype}")
        if quarters.shape not in ((), (len(self),)):
            raise SetupError(f"turns must be one number or {len(self)}, not {quarters.shape}")
        if ((quarters < 0) | (quarters >= ways)).any():
            raise SetupError(f"turns must be from 0 to {ways - 1} in {self.game.name}")
        sources = self._sources.copy()
        sources["turns"] = (sources["turns"] + quarters.astype(np.uint64)) % ways
        return replace(self, _sources=sources)

    def __len__(self) -> int:
        return len(self.players)

    def __getitem__(self, rows: slice | ArrayLike) -> Self:
        """Some rows, by a slice, indices or a mask."""
        index: Any = rows if isinstance(rows, slice) else np.atleast_1d(rows)
        if not isinstance(index, slice) and index.ndim > 1:
            raise SetupError(f"rows must be a list, not of the shape {index.shape}")
        if not isinstance(index, slice) and index.size == 0:
            index = slice(0)
        if not isinstance(index, slice) and index.dtype.kind not in "iub":
            raise TypeError(f"rows must be a slice, integers or bools, not {index.dtype}")
        chosen = replace(self, **{name: getattr(self, name)[index] for name in _BY_ROW})
        for name in vars(self).keys() & {"observations", "masks", "policies", "heuristics"}:
            vars(chosen)[name] = vars(self)[name][index]
        return chosen

    @classmethod
    def concatenate(cls, parts: Iterable[Self]) -> Self:
        """The rows of several, which must be of one game and layout."""
        parts = to_tuple(parts, "parts")
        for part in parts:
            require(part, Samples, "each part")
        if len({(part.game, part.layout) for part in parts}) != 1:
            raise SetupError("parts must be one or more samples, all of the same game and layout")
        parts = [part._trimmed() for part in parts]
        names = (*_BY_ROW, "_decisions", "_shares")
        arrays: Any = {name: np.concatenate([getattr(it, name) for it in parts]) for name in names}
        rows = decisions = shares = 0
        for part in parts:
            sources = arrays["_sources"][rows : rows + len(part)]
            for name, offset in (("first", decisions), ("own", decisions), ("policy", shares)):
                sources[name] += offset
            rows, decisions = rows + len(part), decisions + len(part._decisions)
            shares += len(part._shares)
        return replace(parts[0], **arrays)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a compressed `.npz` file. A failure leaves an earlier file whole."""
        header = {"format": _FORMAT, "game": self.game.name, "options": self.game.options}
        trimmed, buffer = self._trimmed(), io.BytesIO()
        np.savez_compressed(
            buffer,
            header=json.dumps({**header, "layout": self.layout}),
            **{name: getattr(self, name) for name in _BY_ROW[:-1]},
            sources=trimmed._sources,
            decisions=trimmed._decisions,
            observations=self.observations,
            actions=self.actions,
            legal_actions=self._listing[0],
            shares=trimmed._shares,
        )
        _files.write(path, buffer.getvalue())

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Samples":
        """Reads a file that `save` wrote. A faulty one is a `RecordError`."""
        with open(path, "rb") as file:
            try:
                return _read(np.lib.npyio.NpzFile(file))
            except (zipfile.BadZipFile, zlib.error, EOFError):
                raise RecordError(f"{path}: this is no whole .npz file") from None
            except (KeyError, TypeError, ValueError) as fault:
                raise RecordError(f"{path}: {fault.args[0]}") from None

    def __repr__(self) -> str:
        return f"<Samples: {len(self)} decisions of {self.game!r}>"

    def _trimmed(self) -> Self:
        """The same rows, without the decisions and policies that only other rows needed."""
        sources, size = self._sources.copy(), len(self._decisions) + 1
        first, own = (sources[it].astype(np.int64) for it in ("first", "own"))
        changes = np.bincount(first, minlength=size) - np.bincount(own + 1, minlength=size)
        is_needed = np.cumsum(changes)[:-1] > 0
        places = np.cumsum(is_needed) - 1
        sources["first"], sources["own"] = places[first], places[own]
        sources["policy"] = np.cumsum(sources["moves"]) - sources["moves"]
        decisions, shares = self._decisions[is_needed], self._legal_shares()
        return replace(self, _sources=sources, _decisions=decisions, _shares=shares)

    def _replay(self) -> _native.Replay:
        rows = np.stack([self._sources[it] for it in ("seed", "first", "own", "turns")], axis=1)
        return _native.Replay(self.game._rules, self._decisions, rows.ravel())

    @cached_property
    def _listing(self) -> tuple[NDArray[np.uint16], NDArray[np.int64]]:
        """The rows' legal actions end to end, in the order of their shares; and those played."""
        legal, counts, played = self._replay().actions()
        if (counts != self._sources["moves"]).any():
            raise RecordError("the policies do not fit the games")
        return legal, played

    def _legal_shares(self) -> NDArray[np.float32]:
        starts, counts = (self._sources[it].astype(np.int64) for it in ("policy", "moves"))
        gaps = np.repeat(starts - (np.cumsum(counts) - counts), counts)
        shares: NDArray[np.float32] = self._shares[gaps + np.arange(len(gaps))]
        return shares

    def _by_action(self, values: Any) -> NDArray[Any]:
        table = np.zeros((len(self), self.game.num_actions), values.dtype)
        rows = np.repeat(np.arange(len(self)), self._sources["moves"].astype(np.int64))
        table[rows, self._listing[0]] = values
        return table


def _from_games(game: Game, layout: int, first_game: int, taken: Any) -> Samples[Any]:
    """From the arrays of `_native.SelfPlay.take`."""
    seeds, lengths, returns, scores, decisions, players, values, shares = taken
    games, rows = np.repeat(np.arange(len(seeds)), lengths), np.arange(len(decisions))
    sources = np.zeros(len(rows), _SOURCE)
    sources["seed"], sources["own"] = seeds[games], rows
    sources["first"] = (np.cumsum(lengths) - lengths)[games]
    seats = (players[:, None] + np.arange(game.num_players)) % game.num_players
    samples = Samples(
        game,
        layout,
        players,
        returns[games[:, None], seats],
        values[rows[:, None], seats],
        scores[games[:, None], seats],
        first_game + games,
        sources,
        decisions,
        shares,
    )
    counts = samples._replay().actions()[1]
    sources["policy"], sources["moves"] = np.cumsum(counts) - counts, counts
    return samples


def _read(file: Any) -> Samples:
    if "header" not in file:
        raise ValueError("the file holds no samples: it has no `header`")
    try:
        header = json.loads(str(file["header"]))
    except (json.JSONDecodeError, RecursionError) as fault:
        raise ValueError(f"`header` is no JSON: {fault}") from None
    if not isinstance(header, dict):
        raise ValueError("`header` must be a table with a `format`")
    for key, kind in (("format", int), ("game", str), ("options", dict), ("layout", int)):
        if not isinstance(found := header.get(key), kind):
            raise ValueError(f"`{key}` in `header` must be of the type {kind.__name__}")
        if key == "format" and found != _FORMAT:
            raise ValueError(f"the format is {found}, and this release reads {_FORMAT}: upgrade it")
    game = registry.make(header["game"], **header["options"])
    layout = game.layout(header["layout"])

    def array(name: str, dtype: Any, *shape: int | None) -> Any:
        found = file[name]
        wanted = tuple(found.size if it is None else it for it in shape)
        if (found.dtype, found.shape) != (dtype, wanted):
            raise ValueError(f"`{name}` must be {np.dtype(dtype)} of the shape {wanted}")
        return found

    sources = array("sources", _SOURCE, None)
    rows, seats, moves = len(sources), game.num_players, int(sources["moves"].sum())
    legal = array("legal_actions", np.uint16, moves)
    is_packed = (sources["policy"] == np.cumsum(sources["moves"]) - sources["moves"]).all()
    if not is_packed or (sources["moves"] > moves).any() or (legal >= game.num_actions).any():
        raise ValueError("`sources` and `legal_actions` do not fit the game")
    decisions = array("decisions", np.uint16, None)
    if ((sources["first"] > sources["own"]) | (sources["own"] >= len(decisions))).any():
        raise ValueError("`sources` names a decision that is not in `decisions`")
    if (sources["turns"] >= game.num_symmetries).any():
        raise ValueError(f"`sources` names a symmetry that {game.name} does not have")
    samples = Samples(
        game,
        layout.version,
        array("players", np.int64, rows),
        array("returns", np.float32, rows, seats),
        array("values", np.float32, rows, seats),
        array("scores", np.int32, rows, seats),
        array("games", np.int64, rows),
        sources,
        decisions,
        array("shares", np.float32, moves),
    )
    vars(samples)["observations"] = array("observations", layout.dtype, rows, layout.size)
    vars(samples)["_listing"] = legal, array("actions", np.int64, rows)
    return samples
