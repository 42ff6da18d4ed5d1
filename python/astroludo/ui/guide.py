"""What helping a person to choose a move needs of any game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from astroludo.ui.text import TextBoard
from astroludo.viewers import Viewer

ViewT = TypeVar("ViewT")
MoveT = TypeVar("MoveT")


class Guide(ABC, Generic[ViewT, MoveT]):
    """Says what step is due, and what its moves mean. The defaults suit a game with no secrets."""

    has_secrets: ClassVar[bool] = False

    notation: Sequence[tuple[str, str]]
    """Sample moves, and what they do."""

    highlights: Mapping[str, str]
    """Terminal colors for the text board, by regular expression."""

    @abstractmethod
    def turn(self, view: ViewT) -> int:
        """The seat whose turn it is, also during chance steps and others' replies."""

    @abstractmethod
    def board(self, view: ViewT, moves: Sequence[MoveT]) -> TextBoard:
        """The board as text, with marks where `moves` go."""

    @abstractmethod
    def players(self, view: ViewT, *, brief: bool) -> list[str]:
        """What lies beside the board. A `brief` account has what the step that is due needs."""

    @abstractmethod
    def status(self, view: ViewT) -> str:
        """A sentence on what is due, or on how the game ended."""

    @abstractmethod
    def gloss(self, move: MoveT, view: ViewT) -> str:
        """What is worth knowing about a move beyond its notation, if anything."""

    def candidates(self, state: Any, viewer: Viewer) -> list[MoveT] | None:
        """None if the legal moves are no secret, and else those to list for an onlooker.

        This alone is given the state, and must ask it only what `viewer` may know.
        """
        return None

    def is_secret(self, view: ViewT) -> bool:
        """Whether some players must not see the step that is due."""
        return False

    def spell_out(self, text: str, view: ViewT) -> str:
        """Puts names in the place of the labels that the board and the picture give to pieces."""
        return text

    def respell(self, text: str) -> str:
        """Turns what is easier to type at a real table into the notation."""
        return text
