"""`astroludo match`."""

import json
import secrets
import tempfile
from pathlib import Path

import click

from astroludo import BotError, Game, run_match
from astroludo.cli.bots import BOT_NAMES, parse_bot
from astroludo.cli.executors import open_executor
from astroludo.cli.games import SEED, for_each_game
from astroludo.cli.output import progress, say


@for_each_game(
    "match",
    click.Option(
        ["--bots"],
        required=True,
        metavar="LIST",
        help=f"As in search,greedy. Each is {BOT_NAMES}. The last fills any seats that are left.",
    ),
    click.Option(["--games"], type=click.IntRange(1), default=100, show_default=True),
    click.Option(["--seed"], type=SEED, metavar="N", help="The default is a random one."),
    click.Option(
        ["--workers"], type=click.IntRange(1, 1024), metavar="N", help="Play in N processes."
    ),
    click.Option(["--scheduler"], metavar="ADDRESS", help="Play on this Dask cluster."),
    click.Option(
        ["--records"],
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        help="Save each game's record in this folder.",
    ),
    click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object."),
)
def match(
    game: Game,
    bots: str,
    games: int,
    seed: int | None,
    workers: int | None,
    scheduler: str | None,
    records: Path | None,
    as_json: bool,
) -> None:
    """Play bots against each other in rotating seats, and print their win rates."""
    names = [" ".join(name.split()) for name in bots.split(",")]
    if len(names) > game.num_players:
        raise click.UsageError(
            f"{len(names)} bots do not fit {game.num_players} seats: see --players"
        )
    names += names[-1:] * (game.num_players - len(names))
    by_name = {name: parse_bot(name) for name in dict.fromkeys(names)}
    seed = secrets.randbits(64) if seed is None else seed
    with open_executor(workers, scheduler) as executor, progress(games) as show:
        try:
            result = run_match(
                game,
                [by_name[name] for name in names],
                games=games,
                seed=seed,
                executor=executor,
                names=names,
                records_dir=records,
                on_game=lambda played: show(played.number + 1),
            )
        except BotError as error:
            path = (records or Path(tempfile.mkdtemp(prefix="astroludo-"))) / "failed.json"
            error.record.save(path)
            raise click.ClickException(f"seed {seed}, {error}; the record is {path}") from None
    say(*(json.dumps(result.to_dict()) if as_json else str(result)).split("\n"))
