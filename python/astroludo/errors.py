"""The exceptions, and the reasons for which a move is refused."""

from enum import StrEnum, auto
from typing import TYPE_CHECKING, Self

from astroludo import _native

if TYPE_CHECKING:

    class Reason(StrEnum):
        """The reasons, for type checkers. The engine's games declare the real ones."""

        GAME_OVER = auto()
        UNKNOWN_ACTION = auto()
        WRONG_PHASE = auto()
        IMPOSSIBLE_OUTCOME = auto()
        CELL_TAKEN = auto()
        CELL_DETACHED = auto()
        EDGE_MISMATCH = auto()
        NO_MEEPLE = auto()
        NO_FEATURE = auto()
        FEATURE_OCCUPIED = auto()
        PLANET_OUT_OF_REACH = auto()
        NO_FARMERS = auto()
        CARD_NOT_IN_HAND = auto()
        NO_MATCHING_PLANET = auto()
        CONSTELLATION_TAKEN = auto()
        CONSTELLATION_OWN = auto()
        OFF_BOARD = auto()
        CARDS_SHORT = auto()
        SUPPLY_EMPTY = auto()
        SAME_RESOURCE = auto()
        OFFER_LIMIT = auto()
        BAD_OFFER = auto()
        WRONG_SEAT = auto()
        NO_FRIENDSHIP_CARD = auto()
        ALREADY_USED = auto()
        NO_PIECE = auto()
        MOTHERSHIP_FULL = auto()
        WRONG_SITE = auto()
        SITE_OCCUPIED = auto()
        BLOCKADE = auto()
        SITE_HAZARD = auto()
        TOO_FEW_PODS = auto()
        NO_SHIP = auto()
        SHIP_MOVED = auto()
        SHIP_GROUNDED = auto()
        OUT_OF_REACH = auto()
        DEAD_END = auto()
        MOVE_UNFINISHED = auto()
        NO_JUMP = auto()

else:
    Reason = StrEnum("Reason", list(dict.fromkeys(_native.reasons())), module=__name__)
    Reason.__doc__ = "Why a move is refused. Messages may be reworded; these stay."


class AstroludoError(Exception):
    """The base of this library's errors."""


class NotationError(AstroludoError, ValueError):
    """Text that is no move of the game."""


class IllegalMoveError(AstroludoError, ValueError):
    """A move that the rules refuse. The state is as it was."""

    reason: Reason

    def __init__(self, message: str, reason: Reason | str) -> None:
        super().__init__(message)
        self.reason = Reason(reason)

    def __reduce__(self) -> tuple[type[Self], tuple[str, Reason], dict[str, object]]:
        return type(self), (self.args[0], self.reason), self.__dict__


class SetupError(AstroludoError, ValueError):
    """Faulty options, components or positions, or an argument out of its range."""


class RecordError(AstroludoError, ValueError):
    """A record or pickle that cannot be read or replayed."""


class UndoError(AstroludoError):
    """There is no move to take back."""


class InvariantError(AstroludoError):
    """`State.check` found a position that the rules cannot reach: a bug in this library."""
