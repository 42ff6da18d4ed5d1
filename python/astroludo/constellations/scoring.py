"""The lines of a score sheet."""

from dataclasses import dataclass

from astroludo import scoring
from astroludo.constellations.components import Color
from astroludo.constellations.events import Cause
from astroludo.constellations.view import Spot
from astroludo.tabletop import cell_text


@dataclass(frozen=True, slots=True)
class ScoreLine(scoring.ScoreLine):
    """The constellation that one ship is in. It counts in `scores` already, so it is settled."""

    cause: Cause
    color: Color
    planets: tuple[Spot, ...]

    def _earned_by(self) -> str:
        return f"{self.color} constellation at {cell_text(self.planets[0].cell)}"
