"""The lines of a score sheet, and the odds of a battle."""

from dataclasses import dataclass

from astroludo import scoring, values
from astroludo.carcassonne.components import FeatureKind
from astroludo.carcassonne.events import Cause
from astroludo.tabletop import Cell, cell_text


@dataclass(frozen=True, slots=True)
class ScoreLine(scoring.ScoreLine):
    """Points that were scored on a feature, or that it would pay if the game ended now."""

    cause: Cause
    kind: FeatureKind | None
    """None only for points that are carried over."""
    cells: tuple[Cell, ...]
    symbols: int

    def _earned_by(self) -> str:
        if self.kind is None:
            return ""
        counts = ((len(self.cells), "tile"), (self.symbols, "symbol"))
        size = ", ".join(f"{count} {noun}{'s' * (count > 1)}" for count, noun in counts if count)
        return f"{self.kind} at {cell_text(self.cells[0])} ({size})"


@dataclass(frozen=True, slots=True)
class ArmyOdds(values.Value):
    """What a player or a team can expect of a battle."""

    seats: tuple[int, ...]
    dice: int
    win_probability: float
    expected_points: float
    """From ties, from losing, and from the feature's worth times the chance to win it."""


@dataclass(frozen=True, slots=True)
class BattleOdds(values.Value):
    """A battle that is still to be decided. The armies are in the order in which they roll."""

    kind: FeatureKind
    cells: tuple[Cell, ...]
    worth: int
    armies: tuple[ArmyOdds, ...]
