"""`astroludo replay`."""

from pathlib import Path

import click

from astroludo import Record, RecordError


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--upto", type=int, metavar="N", help="Stop after this many steps.")
def replay(file: Path, upto: int | None) -> None:
    """Check a record, and print the board and scores."""
    record = Record.load(file)
    try:
        state = record.replay(upto)
    except RecordError as error:
        raise RecordError(f"{file}: {error}") from None
    click.echo(state)
    click.echo(f"{len(record.steps[:upto])} of {len(record.steps)} steps replayed, all legal")
