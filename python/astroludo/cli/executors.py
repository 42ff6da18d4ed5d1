"""Where a command's games are played: here, in other processes, or on a Dask cluster."""

import multiprocessing
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext

import click

from astroludo import AstroludoError
from astroludo._extras import needs_extra
from astroludo.cli.output import say
from astroludo.match.dispatch import end_with_parent

_MOST_WINDOWS_WORKERS = 61


def open_executor(
    workers: int | None, scheduler: str | None, is_isolated: bool = False
) -> AbstractContextManager[Executor | None]:
    """The executor that `--workers` or `--scheduler` asks for, if any."""
    if scheduler is None:
        if workers is None or workers == 1:
            return nullcontext()
        # An isolated game has a process already, and needs only a thread to watch it.
        return ThreadPoolExecutor(workers) if is_isolated else _processes(workers)
    if workers is not None:
        raise click.UsageError("use --workers or --scheduler, not both")
    if not scheduler.strip():
        raise click.UsageError("--scheduler needs an address, as in tcp://HOST:PORT")
    return _cluster(scheduler)


@contextmanager
def _processes(workers: int) -> Iterator[Executor]:
    if sys.platform == "win32":
        # A pool there refuses more, and the result does not depend on the number.
        workers = min(workers, _MOST_WINDOWS_WORKERS)
    # A fork would copy the locks that other threads hold.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    with _reporting("the worker processes"), pool:
        yield pool


def _start_worker() -> None:
    # On Ctrl-C it ends silently.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    end_with_parent()


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        with needs_extra("dask"):
            from distributed import Client
    except ModuleNotFoundError as fault:
        raise click.ClickException(str(fault)) from None
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as fault:
        raise click.ClickException(f"no Dask scheduler at {address}: {fault}") from None
    with _reporting("the Dask cluster"), client:
        if not client.nthreads():
            say("waiting for the cluster's first worker", err=True)
        yield client.get_executor(pure=False)


@contextmanager
def _reporting(place: str) -> Iterator[None]:
    """A bot that cannot be pickled, imported or kept alive there fails with any type of error."""
    try:
        yield
    except (AstroludoError, click.ClickException, OSError):
        raise
    except Exception as fault:
        raise click.ClickException(
            f"{place} could not play the games: {type(fault).__name__}: {fault}"
        ) from None
