"""A run's progress, in one file that a kill cannot leave half written."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import jax
import numpy as np

from learner import Learner


@dataclass
class Progress:
    settings: dict[str, Any]
    """All that decides how the run goes."""
    rounds: int = 0
    games: int = 0
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    curve: list[dict[str, float]] = field(default_factory=list)
    """For each test: `games`, `seconds`, `cpu_seconds`, `win_rate`, `low` and `high`."""


def save(path: Path, progress: Progress, learner: Learner) -> None:
    draft = path.with_suffix(".tmp")
    with draft.open("wb") as file:
        np.savez(file, *jax.tree.leaves(learner), progress=json.dumps(asdict(progress)))
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def load(path: Path, fresh: Progress, blank: Learner) -> tuple[Progress, Learner]:
    """What was saved by a run with the same settings as `fresh`."""
    with np.load(path) as file:
        progress = Progress(**json.loads(str(file["progress"])))
        for name, value in json.loads(json.dumps(fresh.settings)).items():
            if progress.settings.get(name) != value:
                raise ValueError(
                    f"it is of a run with other {name}: delete it, or use another --out"
                )
        arrays = [file[f"arr_{index}"] for index in range(len(jax.tree.leaves(blank)))]
    return progress, jax.tree.unflatten(jax.tree.structure(blank), arrays)
