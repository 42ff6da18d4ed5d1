"""The lines of a score sheet."""

from dataclasses import dataclass

from astroludo import scoring
from astroludo.starfarers.components import Disc, Hex, Intersection, People
from astroludo.starfarers.events import PointCause


@dataclass(frozen=True, slots=True)
class ScoreLine(scoring.ScoreLine):
    """The points for one thing that a player owns. The fields of other causes are `None`."""

    cause: PointCause
    at: Intersection | None
    """Where the colony or the spaceport stands."""
    people: People | None
    """Whose friendship marker it is."""
    hex: Hex | None
    """The planet that was cleared."""
    disc: Disc | None
    """The pirate base or ice that lay on it."""
    fame: int | None
    """The fame pieces, of which each pair is a point."""

    def _earned_by(self) -> str:
        if self.at is not None:
            return f"at {self.at[0]},{self.at[1]}"
        if self.hex is not None:
            return f"{self.disc} on hex {self.hex[0]},{self.hex[1]}"
        if self.fame is not None:
            return f"{self.fame} piece{'s' * (self.fame > 1)}"
        return self.people or ""
