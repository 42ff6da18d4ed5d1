"""`run_match` and `run_tournament`: checking the arguments, and gathering the games in order."""

import dataclasses
import itertools
import math
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, get_args

from astroludo._arguments import check_function, require, to_float, to_int, to_seed, to_tuple
from astroludo.bots import Bot
from astroludo.errors import SetupError
from astroludo.game import Game, StateT_co
from astroludo.match.dispatch import playing
from astroludo.match.games import OnError, Terms, TournamentGame
from astroludo.match.journal import header_of, open_journal
from astroludo.match.referee import check_bot, name_of
from astroludo.match.results import GameResult, MatchResult, by_bot
from astroludo.match.seating import Fixture, match_fixtures, tournament_fixtures
from astroludo.match.settings import describe
from astroludo.match.sprt import SPRT, RunningTest, SPRTResult
from astroludo.match.standings import TournamentResult
from astroludo.values import Move

# Enough tasks to keep a cluster busy, and few enough that sending the bots costs little.
_TASKS = 256
# A task that has started cannot be cancelled, so none may be long.
_MAX_CHUNK_SIZE = 100
_MAX_MOVE_SECONDS = 86_400
_Bots = tuple[Bot[Any], ...]


def run_match(
    game: Game[StateT_co, Move],
    bots: Iterable[Bot[StateT_co]],
    *,
    games: int,
    seed: int,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    names: Sequence[str] | None = None,
    keep_records: bool = False,
    records_dir: str | os.PathLike[str] | None = None,
    on_game: Callable[[GameResult], object] | None = None,
    paired: bool = False,
    journal: str | os.PathLike[str] | None = None,
    on_error: OnError = "raise",
    move_seconds: float | None = None,
    stop: SPRT | None = None,
    isolate: bool | None = None,
) -> MatchResult:
    """Plays bots against each other, one for each seat, and reports how each did.

    Each seat of each game gets a `copy.deepcopy` of its bot, which is shown only states that are
    determinized for that seat. The result depends only on the game, the bots, `games`, `seed` and
    `paired`, and a longer match begins with the games of a shorter one.

    A bot *fails* if it raises, chooses an illegal action, takes longer than `move_seconds` or, when
    isolated, ends its process.

    Args:
        game: The rules to play by.
        bots: One for each seat. They keep their order around the table.
        games: How many to play. In game n, counted from 0, bot i has seat `(i + n) % players`, so
            make this a multiple of the players.
        seed: Fixes the dice, the draws and the seeds that the bots get.
        executor: Any `concurrent.futures.Executor` to play on. It is left open. The default is the
            calling thread.
        chunk_size: The games in one of the executor's tasks. The default makes about 256 tasks of
            at most 100 games, or with `journal` or `stop` a task for each game.
        names: What to call the bots. The default is each one's `name` attribute, or else its
            class's name.
        keep_records: Keeps each game's `Record` in the result.
        records_dir: Saves the records in this folder as `000000.json` and so on, over any files of
            those names.
        on_game: Called with each game, in order, in the calling thread.
        paired: Plays each deal once from every rotation of the seats, with the same draws and dice,
            which cancels some of the luck.
        journal: A file to which each finished game is added. The same call later plays only what is
            missing, and `on_game` hears of the earlier games too.
        on_error: What happens when a bot fails. `"raise"` ends the run, and with `"forfeit"` the
            other bots share that game's win.
        move_seconds: The wall-clock time that one call of `choose` may take, up to a day.
        stop: A sequential test that ends the run as soon as it has decided. `games` is then the
            most that are played. With more than two seats, the bots must be copies of two.
        isolate: Whether the bots play in a child process. By default they do with
            `on_error="forfeit"` or `move_seconds`, and the latter cannot do without.

    Raises:
        BotError: A bot failed, and `on_error` is `"raise"`. It tells of the game with the lowest
            number, wherever that was played.
        SetupError: An argument is out of range, a bot cannot be copied or sent to a process, or the
            journal is of another run.

    Examples:
        >>> import astroludo
        >>> from astroludo.bots import Greedy, Random
        >>> game = astroludo.make("carcassonne")
        >>> result = astroludo.run_match(game, [Greedy(), Random()], games=10, seed=1)
        >>> result.names, result.win_rates
        (('Greedy', 'Random'), (1.0, 0.0))
    """
    bots = _check_bots(game, bots)
    if len(bots) != game.num_players:
        raise SetupError(f"{game.num_players} players need as many bots, not {len(bots)}")
    names = _check_names(map(name_of, bots) if names is None else names, bots)
    terms = _check_terms(game, seed, paired, on_error, move_seconds, keep_records, records_dir)
    _check_on_game(on_game)
    run = _Run("match", terms, bots, names, partial(match_fixtures, len(bots), terms.paired))
    report = None if on_game is None else lambda played: on_game(by_bot(played))
    played, sprt = run.play(
        games, executor, chunk_size, keep_records, records_dir, report, journal, stop, isolate
    )
    results = tuple(map(by_bot, played))
    return MatchResult(game, names, terms.seed, results, terms.paired, sprt, on_error)


def run_tournament(
    game: Game[StateT_co, Move],
    bots: Iterable[Bot[StateT_co]],
    *,
    games: int,
    seed: int,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    names: Sequence[str] | None = None,
    keep_records: bool = False,
    records_dir: str | os.PathLike[str] | None = None,
    on_game: Callable[[TournamentGame], object] | None = None,
    paired: bool = True,
    journal: str | os.PathLike[str] | None = None,
    on_error: OnError = "forfeit",
    move_seconds: float | None = None,
    stop: SPRT | None = None,
    isolate: bool | None = None,
) -> TournamentResult:
    """Plays games between two or more bots, seated fairly, and gives each an Elo rating.

    The arguments are those of `run_match`, with these differences:

    - `games` counts the games of all bots together.
    - Deals are paired by default.
    - By default a bot that fails forfeits the game, and so the bots play in a child process.
    - Bots of one class are named by their settings, or else numbered.
    - `stop` needs exactly two bots.

    Each table is played in every rotation before the next. With at least as many bots as seats,
    every choice of bots meets once in a round, and later rounds change the order around the table.
    With fewer, all the bots sit at each table in alternation, and take turns at the seats that are
    left over. So two bots play a team game as two teams.

    Examples:
        >>> import astroludo
        >>> from astroludo.bots import Greedy, Random, Search
        >>> game, bots = astroludo.make("carcassonne"), [Random(), Greedy(), Search(2)]
        >>> result = astroludo.run_tournament(game, bots, games=6, seed=1)
        >>> result.played
        (4, 4, 4)
        >>> result.difference("Greedy", "Random").elo > 0
        True
    """
    bots = _check_bots(game, bots)
    if len(bots) < 2:
        raise SetupError(f"a tournament needs at least 2 bots, not {len(bots)}")
    names = _check_names(_distinct_names(bots) if names is None else names, bots)
    terms = _check_terms(game, seed, paired, on_error, move_seconds, keep_records, records_dir)
    _check_on_game(on_game)
    fixtures = partial(tournament_fixtures, len(bots), game.num_players, terms.paired)
    played, sprt = _Run("tournament", terms, bots, names, fixtures).play(
        games, executor, chunk_size, keep_records, records_dir, on_game, journal, stop, isolate
    )
    return TournamentResult(game, names, terms.seed, tuple(played), terms.paired, sprt)


def isolates(isolate: bool | None, on_error: OnError, move_seconds: float | None) -> bool:
    """Whether these arguments put the bots in a child process."""
    if isolate is None:
        return on_error == "forfeit" or move_seconds is not None
    if not isolate and move_seconds is not None:
        raise SetupError("move_seconds needs isolate, since only a process can be stopped")
    return _to_bool(isolate, "isolate")


@dataclass(frozen=True, slots=True)
class _Run:
    """A match or a tournament, of any length."""

    kind: str
    terms: Terms
    bots: _Bots
    names: tuple[str, ...]
    fixtures: Callable[[], Iterator[Fixture]]

    def play(
        self,
        games: int,
        executor: Executor | None,
        chunk_size: int | None,
        keep_records: bool,
        records_dir: str | os.PathLike[str] | None,
        on_game: Callable[[TournamentGame], object] | None,
        journal: str | os.PathLike[str] | None,
        stop: SPRT | None,
        isolate: bool | None,
    ) -> tuple[list[TournamentGame], SPRTResult | None]:
        games = _positive("games", games)
        if chunk_size is None:
            # A journal and a test both want to hear of each game at once.
            most = _MAX_CHUNK_SIZE if journal is None and stop is None else 1
            chunk_size = min(math.ceil(games / _TASKS), most)
        chunk_size = _positive("chunk_size", chunk_size)
        _check_executor(executor)
        _check_path(journal, "journal")
        isolate = isolates(isolate, self.terms.on_error, self.terms.move_seconds)
        test = None if stop is None else self._start_test(stop)
        if records_dir is not None:
            Path(records_dir).mkdir(parents=True, exist_ok=True)

        results: list[TournamentGame] = []
        deal_size = next(it.number for it in self.fixtures() if it.deal)
        with ExitStack() as stack:
            for played in self._in_order(stack, games, executor, chunk_size, journal, isolate):
                if records_dir is not None and played.record is not None:
                    played.record.save(Path(records_dir, f"{played.number:06}.json"))
                    if not keep_records:
                        played = dataclasses.replace(played, record=None)
                results.append(played)
                if on_game is not None:
                    on_game(played)
                if test is not None and len(results) % deal_size == 0:
                    test.add(results[-deal_size:])
                    if test.result.accepted:
                        break
        return results, None if test is None else test.result

    def _in_order(
        self,
        stack: ExitStack,
        games: int,
        executor: Executor | None,
        chunk_size: int,
        path: str | os.PathLike[str] | None,
        isolate: bool,
    ) -> Iterator[TournamentGame]:
        """By number, so that the failure or the stop is the same however the work is split."""

        def fixtures() -> Iterator[Fixture]:
            return itertools.takewhile(lambda it: it.number < games, self.fixtures())

        waiting: dict[int, TournamentGame | Exception] = {}
        journal = None if path is None else stack.enter_context(open_journal(path))
        if journal is not None:
            header = header_of(self.kind, self.terms, self.names, self.bots)
            waiting |= journal.resume(header, self.terms, fixtures())
        resumed = set(waiting)
        missing = (it for it in fixtures() if it.number not in resumed)
        arrivals = stack.enter_context(
            playing(self.terms, self.bots, missing, executor, chunk_size, isolate)
        )
        for number in range(games):
            while number not in waiting:
                arrived, outcome = next(arrivals)
                waiting[arrived] = outcome
                if journal is not None and isinstance(outcome, TournamentGame):
                    journal.add(outcome)
            if isinstance(outcome := waiting.pop(number), BaseException):
                raise outcome
            yield outcome

    def _start_test(self, stop: SPRT) -> RunningTest:
        require(stop, SPRT, "stop")
        sides: Sequence[object] = range(len(self.bots))
        if self.kind == "match" and len(self.bots) > 2:
            # One against three, say.
            sides = list(zip(self.names, map(describe, self.bots), strict=True))
        if len(set(sides)) != 2:
            raise SetupError(f"the sequential test compares 2 bots, not {len(set(sides))}")
        return RunningTest(stop, [side == sides[0] for side in sides])


def _check_bots(game: Game, bots: Iterable[Bot[Any]]) -> _Bots:
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, as from astroludo.make, not {game!r}")
    bots = to_tuple(bots, "bots")
    for bot in bots:
        check_bot(bot)
    return bots


def _check_names(names: Iterable[str], bots: _Bots) -> tuple[str, ...]:
    names = to_tuple(names, "names")
    for name in names:
        require(name, str, "each name")
    if len(names) != len(bots):
        raise SetupError(f"{len(bots)} bots need as many names, not {len(names)}")
    return names


def _distinct_names(bots: _Bots) -> list[str]:
    """Bots of one class are told apart by their settings if those are short, or else by number."""
    shared = Counter(map(name_of, bots))
    names = []
    for bot in bots:
        name = name_of(bot)
        if shared[name] > 1 and name == type(bot).__name__ and len(describe(bot)) <= 40:
            name = describe(bot).removesuffix("()")
        names.append(name)
    return [f"{it} #{n}" if names.count(it) > 1 else it for n, it in enumerate(names, 1)]


def _check_terms(
    game: Game,
    seed: int,
    paired: bool,
    on_error: OnError,
    move_seconds: float | None,
    keep_records: bool,
    records_dir: str | os.PathLike[str] | None,
) -> Terms:
    if on_error not in get_args(OnError):
        raise SetupError(f"on_error must be 'raise' or 'forfeit', not {on_error!r}")
    if move_seconds is not None:
        move_seconds = to_float(move_seconds, "move_seconds")
        if not 0 < move_seconds <= _MAX_MOVE_SECONDS:
            raise SetupError(f"move_seconds must be above 0 and at most {_MAX_MOVE_SECONDS}")
    _check_path(records_dir, "records_dir")
    with_records = keep_records or records_dir is not None
    return Terms(
        game, to_seed(seed), _to_bool(paired, "paired"), on_error, move_seconds, with_records
    )


def _check_executor(executor: object) -> None:
    # Not `isinstance`, since a Dask client serves too.
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise TypeError(
            f"executor must be an Executor, as in ThreadPoolExecutor(), not {executor!r}"
        )


def _check_on_game(on_game: object) -> None:
    if on_game is not None:
        check_function(on_game, "on_game")


def _check_path(path: object, name: str) -> None:
    if path is not None and not isinstance(path, str | os.PathLike):
        raise TypeError(f"{name} must be a path, not {type(path).__name__}")


def _to_bool(value: object, name: str) -> bool:
    if value not in (True, False):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def _positive(name: str, value: int) -> int:
    value = to_int(value, name)
    if value < 1:
        raise SetupError(f"{name} must be at least 1, not {value}")
    return value
