"""Small value networks that guide a search without leaving Rust."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import resources
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from astroludo import _files, _native
from astroludo._arguments import require, to_tuple
from astroludo.errors import SetupError
from astroludo.game import Game

_FORMAT = 1
_MAX_BYTES = 64 << 20
"""The largest network that the engine takes needs less."""


class Network:
    """A perceptron from a seat's `heuristics` to the log of its odds to win. It is immutable.

    Each of `layers` is `(weights, biases)`, for `inputs @ weights + biases`, and all but the last
    are followed by a ReLU. `inputs` names the heuristics that it takes, by default all.

    In a search it rates a move by the best afterstate of the mover's next two decisions, times
    `sharpness`. It does so for the `breadth` moves that `Greedy` likes best, and for eight times as
    many in the searched position; with 0, `Greedy`'s own ratings serve. Before it gives a value,
    quick moves are played until `rollout_turns` turns have passed since the searched position.
    `notes` is any JSON data, and is kept with it.
    """

    __slots__ = ("_fields", "_native")

    def __init__(
        self,
        game: Game,
        layers: Iterable[tuple[ArrayLike, ArrayLike]],
        *,
        inputs: Iterable[str] | None = None,
        breadth: int = 16,
        sharpness: float = 20.0,
        rollout_turns: int = 0,
        notes: Mapping[str, Any] | None = None,
    ) -> None:
        require(game, Game, "game")
        fields = {
            "format": _FORMAT,
            "game": game.name,
            "notes": {} if notes is None else notes,
            "breadth": breadth,
            "sharpness": sharpness,
            "rollout_turns": rollout_turns,
            "inputs": game.heuristic_names if inputs is None else to_tuple(inputs, "inputs"),
            "layers": [_layer(*it) for it in enumerate(to_tuple(layers, "layers"))],
        }
        self._read(_files.to_json(fields))

    def _read(self, text: str) -> None:
        self._native = _native.Network(text)
        self._fields = json.loads(self._native.to_json())

    @classmethod
    def from_json(cls, text: str) -> Self:
        """The network that `to_json` wrote."""
        network = cls.__new__(cls)
        network._read(text)
        return network

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Reads a file that `save` wrote."""
        with _files.reading(path, _MAX_BYTES, SetupError) as text:
            return cls.from_json(text)

    @staticmethod
    def shipped(game: Game) -> "Network":
        """The one that `Expert` plays this game with."""
        require(game, Game, "game")
        return _shipped(game.name)

    def to_json(self) -> str:
        """All of it, versioned."""
        return self._native.to_json()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a JSON file. A failure leaves an earlier file whole."""
        _files.write(path, self.to_json() + "\n")

    @property
    def game_name(self) -> str:
        """The game that it is for, under any options."""
        return str(self._fields["game"])

    @property
    def inputs(self) -> tuple[str, ...]:
        """The names of the heuristics that it takes."""
        return tuple(self._fields["inputs"])

    @property
    def layers(self) -> tuple[tuple[NDArray[np.float32], NDArray[np.float32]], ...]:
        """Copies of each layer's weights and biases."""
        return tuple(
            (np.array(it["weights"], np.float32), np.array(it["biases"], np.float32))
            for it in self._fields["layers"]
        )

    @property
    def breadth(self) -> int:
        """How many of a decision's moves it rates by their afterstates."""
        return int(self._fields["breadth"])

    @property
    def sharpness(self) -> float:
        """The logit of a move whose output is higher by 1."""
        return float(self._fields["sharpness"])

    @property
    def rollout_turns(self) -> int:
        """How many turns past the searched position it judges a leaf."""
        return int(self._fields["rollout_turns"])

    @property
    def notes(self) -> dict[str, Any]:
        """A copy of what its maker wanted known. A shipped one tells how it was trained."""
        return dict(json.loads(json.dumps(self._fields["notes"])))

    def log_odds(self, heuristics: ArrayLike) -> NDArray[np.float32]:
        """Its output for all of a seat's heuristics. Leading axes, such as a batch's, are kept."""
        rows = np.asarray(heuristics, np.float32)
        if rows.shape[-1:] != (self._native.width,):
            raise SetupError(f"a seat has {self._native.width} heuristics, not {rows.shape}")
        return self._native.outputs(rows.ravel()).reshape(rows.shape[:-1])

    def __eq__(self, other: object) -> bool:
        return self._fields == other._fields if isinstance(other, Network) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __reduce__(self) -> tuple[Callable[[str], "Network"], tuple[str]]:
        return _unpickle, (self.to_json(),)

    def __repr__(self) -> str:
        widths = [len(self.inputs), *(len(it["biases"]) for it in self._fields["layers"])]
        return f"<Network for {self.game_name}: {' to '.join(map(str, widths))}>"


def _layer(index: int, layer: tuple[ArrayLike, ArrayLike]) -> dict[str, NDArray[np.float32]]:
    try:
        weights, biases = (np.asarray(it, np.float32) for it in layer)
    except (TypeError, ValueError) as fault:
        raise SetupError(f"layer {index} must be two arrays, weights and biases: {fault}") from None
    if (weights.ndim, biases.ndim) != (2, 1):
        shapes = f"{weights.shape} and {biases.shape}"
        raise SetupError(f"layer {index} must have a matrix and a vector, not {shapes}")
    if not (np.isfinite(weights).all() and np.isfinite(biases).all()):
        raise SetupError(f"layer {index} holds a NaN or an infinity")
    return {"weights": weights, "biases": biases}


@cache
def _shipped(name: str) -> Network:
    file = resources.files("astroludo") / "networks" / f"{name}.json"
    if not file.is_file():
        raise SetupError(f"no network has been trained for {name}")
    return Network.from_json(file.read_text(encoding="utf-8"))


def _unpickle(text: str) -> Network:
    return Network.from_json(text)
