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
    """`size` games that are searched in step, with Gumbel root search and sequential halving.

    Each decision has `simulations`, after the one evaluation of its own position. Without `noise`
    the best move is always played. With a deterministic evaluator the samples depend on `seed`, and
    never on `threads`.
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
        """Plays until so many games have ended, and returns their decisions, game after game.

        The other games go on in the next run. So do all, after an error or Ctrl-C.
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
