"""Many games in which a search plays every seat, for training the network that guides it."""

from typing import Generic

from astroludo import _native
from astroludo._arguments import require, to_int
from astroludo.bots import Search
from astroludo.errors import SetupError
from astroludo.evaluators import Evaluator, _check_evaluator, _consult
from astroludo.game import Game, GameT_co
from astroludo.network import Network
from astroludo.samples import Samples, _from_games


class SelfPlay(Generic[GameT_co]):
    """Many games in which a search plays every seat, to make training data for its evaluator.

    The games are searched in step, as `bots.Search` does with an evaluator, and each call of the
    evaluator gets one leaf from each game. It cannot be pickled.

    Args:
        game: The rules to play by.
        size: How many games are in progress at once, up to 65,536.
        simulations: For each decision, after one evaluation of the position itself. With 0 the
            logits alone decide.
        seed: With a deterministic evaluator, this fixes the samples.
        threads: How many threads search. The samples do not depend on it.
        layout: The layout of the observations, for the evaluator and in the samples.
        exploration: As in `bots.Search`.
        noise: Whether each move is sampled from the improved policy. If not, the best is played.

    Examples:
        >>> import numpy as np
        >>> import astroludo
        >>> def no_opinion(leaves):
        ...     return None, np.zeros((len(leaves), 2))
        >>> play = astroludo.SelfPlay(astroludo.make("carcassonne"), 4, simulations=2, seed=1)
        >>> samples = play.run(no_opinion, games=3)
        >>> np.unique(samples.games).tolist()
        [0, 1, 2]
    """

    __slots__ = ("_game", "_games_returned", "_layout", "_native", "_size")

    def __init__(
        self,
        game: GameT_co,
        size: int,
        *,
        simulations: int = 32,
        seed: int,
        threads: int = 1,
        layout: int = 2,
        exploration: float = 2.0,
        noise: bool = True,
    ) -> None:
        require(game, Game, "game")
        weight = Search(exploration=exploration).exploration
        self._native = _native.SelfPlay(
            game._rules, size, seed, simulations, weight, bool(noise), threads
        )
        self._game, self._layout = game, game.layout(layout).version
        self._size, self._games_returned = int(size), 0

    @property
    def game(self) -> GameT_co:
        """The rules being played."""
        return self._game

    @property
    def size(self) -> int:
        """The number of games in progress, and so of leaves in each call of an evaluator."""
        return self._size

    def run(self, evaluator: Evaluator | Network, *, games: int) -> Samples[GameT_co]:
        """Plays until `games` games have ended, and returns the decisions of exactly those.

        The other games go on in the next run, which may have another evaluator. After an error or
        Ctrl-C, all of them do.
        """
        _check_evaluator(evaluator)
        games = to_int(games, "games")
        if not 1 <= games < 2**32:
            raise SetupError(f"games must be from 1 to 2**32 - 1, not {games}")
        while (missing := games - self._native.finished()) > 0:
            if isinstance(evaluator, Network):
                self._native.play_out(evaluator._native, missing)
            else:
                _consult(evaluator, self._native, self._game, self._layout)
        first, self._games_returned = self._games_returned, self._games_returned + games
        return _from_games(self._game, self._layout, first, self._native.take(games))

    def __repr__(self) -> str:
        return f"<SelfPlay of {self.size} games of {self._game!r}>"
