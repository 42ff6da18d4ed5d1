"""Rules engines for Carcassonne, its Star Wars edition, Constellations and CATAN Starfarers."""

from typing import Any, Literal, overload

from astroludo import _moved, _unpickle, bots, registry  # noqa: F401
from astroludo import carcassonne as carcassonne
from astroludo import carcassonne_classic as carcassonne_classic
from astroludo import constellations as constellations
from astroludo import starfarers as starfarers
from astroludo._native import __version__
from astroludo.batch import Batch, BatchStep
from astroludo.errors import (
    AstroludoError,
    IllegalMoveError,
    InvariantError,
    NotationError,
    Reason,
    RecordError,
    SetupError,
    UndoError,
)
from astroludo.evaluators import Evaluator, Leaves
from astroludo.game import Game
from astroludo.match import (
    SPRT,
    BotError,
    Forfeit,
    GameResult,
    HeadToHead,
    MatchResult,
    Rating,
    SPRTResult,
    TournamentGame,
    TournamentResult,
    run_match,
    run_tournament,
)
from astroludo.network import Network
from astroludo.observation import ColumnKind, ObservationLayout, ObservationPart
from astroludo.record import Record
from astroludo.registry import GAMES
from astroludo.samples import Samples
from astroludo.scoring import Afterstates, Preview, ScoreLine, ScoreSheet
from astroludo.self_play import SelfPlay
from astroludo.session import Session
from astroludo.state import Playouts, State
from astroludo.values import Event, Move, View
from astroludo.viewers import ALL, PUBLIC, Audience, Viewer


# A game with no overload is made all the same, and has the general type.
@overload
def make(name: Literal["carcassonne"], /, **options: Any) -> carcassonne.Game: ...
@overload
def make(name: Literal["carcassonne_classic"], /, **options: Any) -> carcassonne_classic.Game: ...
@overload
def make(name: Literal["constellations"], /, **options: Any) -> constellations.Game: ...
@overload
def make(name: Literal["starfarers"], /, **options: Any) -> starfarers.Game: ...
@overload
def make(name: str, /, **options: Any) -> Game: ...
def make(name: str, /, **options: Any) -> Game:
    """Builds a game by name.

    Args:
        name: One of `GAMES`: `"carcassonne"` (the Star Wars edition), `"carcassonne_classic"`,
            `"constellations"` or `"starfarers"`.
        **options: The arguments of that game's own `Game` class.

    Raises:
        SetupError: The name or an option is unknown, or an option's value is not allowed.

    Examples:
        >>> import astroludo
        >>> game = astroludo.make("carcassonne", players=3)
        >>> game.new_state(seed=1)
        <carcassonne.State: seat 0 to play, scores (0, 0, 0)>
    """
    return registry.make(name, **options)


__all__ = [
    "ALL",
    "GAMES",
    "PUBLIC",
    "SPRT",
    "Afterstates",
    "AstroludoError",
    "Audience",
    "Batch",
    "BatchStep",
    "BotError",
    "ColumnKind",
    "Evaluator",
    "Event",
    "Forfeit",
    "Game",
    "GameResult",
    "HeadToHead",
    "IllegalMoveError",
    "InvariantError",
    "Leaves",
    "MatchResult",
    "Move",
    "Network",
    "NotationError",
    "ObservationLayout",
    "ObservationPart",
    "Playouts",
    "Preview",
    "Rating",
    "Reason",
    "Record",
    "RecordError",
    "SPRTResult",
    "Samples",
    "ScoreLine",
    "ScoreSheet",
    "SelfPlay",
    "Session",
    "SetupError",
    "State",
    "TournamentGame",
    "TournamentResult",
    "UndoError",
    "View",
    "Viewer",
    "__version__",
    "bots",
    "make",
    "run_match",
    "run_tournament",
]
__all__ += list(GAMES)

_moved.install()
