"""What a tournament leaves behind."""

import itertools
import math
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from astroludo._arguments import to_int
from astroludo.errors import SetupError
from astroludo.game import Game
from astroludo.match import tables
from astroludo.match.games import TournamentGame
from astroludo.match.ratings import Rating, Ratings
from astroludo.match.sprt import SPRTResult
from astroludo.ui.narration import counted


@dataclass(frozen=True, slots=True)
class HeadToHead:
    """How a bot did in the games that it played with one rival."""

    games: int
    """The number of games in which both had a seat."""
    wins: float
    """What the bot won of them. A shared win is split, and a truncated game is a draw."""
    losses: float
    """What the rival won of them."""

    @property
    def share(self) -> float | None:
        """`wins / (wins + losses)`, or `None` if both are 0."""
        return self.wins / (self.wins + self.losses) if self.wins or self.losses else None


@dataclass(frozen=True)
class TournamentResult:
    """What `run_tournament` returns. Every figure is by bot, in the order given.

    It prints as a table, with the best bot first and a note of each bot's first forfeit.
    """

    game: Game
    """The rules that were played by."""
    names: tuple[str, ...]
    """What the bots are called."""
    seed: int
    """The seed that repeats the tournament."""
    games: tuple[TournamentGame, ...] = field(repr=False)
    """Every game, in order."""
    paired: bool = False
    """Whether each deal was played from every rotation of the seats."""
    sprt: SPRTResult | None = None
    """The outcome of the sequential test, if there was one."""

    @cached_property
    def ratings(self) -> tuple[Rating, ...]:
        """Each bot's Elo rating with its 95% interval, where the first bot is 0."""
        return tuple(self._model.difference(bot, 0) for bot in range(len(self.names)))

    def difference(self, bot: int | str, rival: int | str, level: float = 0.95) -> Rating:
        """`bot`'s rating if `rival`'s is 0, with an interval at the confidence `level`.

        Each is a name, or a place in the list of bots.
        """
        return self._model.difference(self._index(bot), self._index(rival), level)

    @cached_property
    def head_to_head(self) -> tuple[tuple[HeadToHead, ...], ...]:
        """How each bot did against each other, as `head_to_head[bot][rival]`."""
        met = Counter(pair for it in self.games for pair in itertools.permutations(set(it.bots), 2))
        wins, bots = self._model.wins.tolist(), range(len(self.names))
        return tuple(
            tuple(HeadToHead(met[bot, it], wins[bot][it], wins[it][bot]) for it in bots)
            for bot in bots
        )

    @property
    def played(self) -> tuple[int, ...]:
        """The number of games in which the bot had a seat."""
        counts = Counter(bot for it in self.games for bot in set(it.bots))
        return tuple(counts[bot] for bot in range(len(self.names)))

    @property
    def wins(self) -> tuple[float, ...]:
        """Games won. Each of k winning seats gets 1/k."""
        shares: list[list[float]] = [[] for _ in self.names]
        for it in self.games:
            for seat in it.winning_seats:
                shares[it.bots[seat]].append(1 / len(it.winning_seats))
        return tuple(map(math.fsum, shares))

    @property
    def win_rates(self) -> tuple[float, ...]:
        """`wins` divided by `played`, or NaN for a bot that never played."""
        return tuple(map(_mean, self.wins, self.played))

    @property
    def mean_scores(self) -> tuple[float, ...]:
        """The mean final score of the bot's seats, or NaN for a bot that never played."""
        totals, seats = [0] * len(self.names), [0] * len(self.names)
        for it in self.games:
            for bot, score in zip(it.bots, it.scores, strict=True):
                totals[bot] += score
                seats[bot] += 1
        return tuple(map(_mean, totals, seats))

    @property
    def forfeits(self) -> tuple[int, ...]:
        """The number of games that the bot lost by failing."""
        counts = Counter(it.forfeit.bot for it in self.games if it.forfeit is not None)
        return tuple(counts[bot] for bot in range(len(self.names)))

    @property
    def truncated(self) -> int:
        """The number of games that a turn limit ended."""
        return sum(it.is_truncated for it in self.games)

    def to_dict(self) -> dict[str, Any]:
        """The summary, ready for JSON. What is infinite or unknown is `None`."""
        return {
            "game": self.game.name,
            "options": self.game.options,
            "games": len(self.games),
            "seed": self.seed,
            "paired": self.paired,
            "bots": list(self.names),
            "ratings": [
                {"elo": it.elo, "low": tables.finite(it.low), "high": tables.finite(it.high)}
                for it in self.ratings
            ],
            "played": list(self.played),
            "wins": list(self.wins),
            "win_rates": list(map(tables.finite, self.win_rates)),
            "mean_scores": list(map(tables.finite, self.mean_scores)),
            "forfeits": list(self.forfeits),
            "truncated": self.truncated,
            "head_to_head": [
                [{"games": it.games, "wins": it.wins, "losses": it.losses} for it in row]
                for row in self.head_to_head
            ],
            "sprt": None if self.sprt is None else self.sprt.to_dict(),
        }

    def to_csv(self) -> str:
        """The summary with a row for each bot, and its share of the wins against each other.

        What is infinite or unknown is empty. A name that starts with `=`, `+`, `-` or `@` gets an
        apostrophe, so that a spreadsheet keeps it as text.
        """
        shares = {
            f"against {rival + 1}: {name}": [row[rival].share for row in self.head_to_head]
            for rival, name in enumerate(self.names)
        }
        return tables.to_csv(self._columns() | shares)

    def __str__(self) -> str:
        order = sorted(range(len(self.names)), key=lambda bot: -self.ratings[bot].elo)
        played, rates, scores = self.played, self.win_rates, self.mean_scores
        rows = [["bot", "Elo", "95% interval", "games", "win rate", "mean score"]]
        rows[0] += [f"vs {place + 1}" for place in range(len(order))]
        for place, bot in enumerate(order):
            shares = (self.head_to_head[bot][rival].share for rival in order)
            rows.append(
                [
                    f"{place + 1:>{len(str(len(order)))}} {self.names[bot]}",
                    *self._rating_cells(bot),
                    f"{played[bot]:,}",
                    f"{rates[bot]:.1%}" if played[bot] else "-",
                    f"{scores[bot]:.2f}" if played[bot] else "-",
                    *("-" if it is None else f"{it:.1%}" for it in shares),
                ]
            )
        return "\n".join([self._title(), *tables.to_text(rows), *self._notes()])

    @cached_property
    def _model(self) -> Ratings:
        return Ratings(len(self.names), self.games)

    def _index(self, bot: int | str) -> int:
        if isinstance(bot, str):
            if (count := self.names.count(bot)) != 1:
                raise SetupError(f"{count} bots are named {bot!r}: the names are {self.names}")
            return self.names.index(bot)
        if not 0 <= (index := to_int(bot, "a bot")) < len(self.names):
            raise SetupError(f"a bot is a name or 0 to {len(self.names) - 1}, not {index}")
        return index

    def _columns(self) -> dict[str, list[Any]]:
        return {
            "bot": list(self.names),
            "elo": [it.elo for it in self.ratings],
            "elo_low": [tables.finite(it.low) for it in self.ratings],
            "elo_high": [tables.finite(it.high) for it in self.ratings],
            "games": list(self.played),
            "wins": list(self.wins),
            "win_rate": list(map(tables.finite, self.win_rates)),
            "mean_score": list(map(tables.finite, self.mean_scores)),
            "forfeits": list(self.forfeits),
        }

    def _rating_cells(self, bot: int) -> list[str]:
        it = self.ratings[bot]
        return [f"{it.elo:+z.0f}", f"{it.low:+z.0f} to {it.high:+z.0f}"] if bot else ["0", "-"]

    def _title(self) -> str:
        deals = f" in {counted(len({it.deal for it in self.games}), 'deal')}" if self.paired else ""
        return f"{self.game.name}: {counted(len(self.games), 'game')}{deals}, seed {self.seed}"

    def _notes(self) -> list[str]:
        notes = []
        if self.truncated:
            notes.append(f"{counted(self.truncated, 'game')} reached the turn limit with no winner")
        for bot, count in enumerate(self.forfeits):
            failures = ((it.number, it.forfeit) for it in self.games if it.forfeit is not None)
            if count:
                number, first = next(it for it in failures if it[1].bot == bot)
                name = self.names[bot]
                notes.append(f"{name} forfeited {count:,}: in game {number} it {first.reason}")
        if self.sprt is not None:
            notes.append(str(self.sprt))
        return list(map(tables.printable, notes))


def _mean(total: float, count: int) -> float:
    return total / count if count else math.nan
