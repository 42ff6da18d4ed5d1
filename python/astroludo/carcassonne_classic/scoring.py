"""The lines of a score sheet."""

from dataclasses import dataclass

from astroludo import scoring
from astroludo.carcassonne_classic.components import FeatureKind
from astroludo.carcassonne_classic.events import Cause
from astroludo.tabletop import Cell, cell_text


@dataclass(frozen=True, slots=True)
class ScoreLine(scoring.ScoreLine):
    """What a feature has paid, or would pay if the game ended now. See `PointsScored`."""

    cause: Cause
    kind: FeatureKind | None
    """None only for points that are carried over."""
    cells: tuple[Cell, ...]
    pennants: int
    inn: bool
    cathedral: bool
    cities: int

    def _earned_by(self) -> str:
        if self.kind is None:
            return ""
        if self.kind is FeatureKind.FARM:
            facts = [f"{self.cities} complete {'city' if self.cities == 1 else 'cities'}"]
        else:
            counts = {"tile": len(self.cells), "pennant": self.pennants}
            facts = [f"{n} {noun}{'s' * (n > 1)}" for noun, n in counts.items() if n]
            facts += ["inn"] * self.inn + ["cathedral"] * self.cathedral
        return f"{self.kind} at {cell_text(self.cells[0])} ({', '.join(facts)})"
