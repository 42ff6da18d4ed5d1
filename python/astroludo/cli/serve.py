"""`astroludo serve`."""

import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from astroludo._extras import needs_extra
from astroludo.cli.bots import BOT_NAMES, parse_bot
from astroludo.cli.output import say

BUILT_IN_BOTS = [name for name in BOT_NAMES.split(", ") if name.isalpha()]


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    show_default=True,
    metavar="N",
    help="0 picks a free one.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="Where to listen. 0.0.0.0 lets other machines in, such as a phone.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="BOT",
    help="One more bot to offer, such as search:2s or module:Class. May be repeated.",
)
@click.option(
    "--folder",
    type=click.Path(path_type=Path, file_okay=False),
    default=lambda: Path(click.get_app_dir("astroludo"), "games"),
    metavar="DIR",
    help="Where games are saved. The default is in your user's settings.",
)
def serve(port: int, host: str, no_browser: bool, bots: Sequence[str], folder: Path) -> None:
    """Play and analyze in the browser."""
    try:
        with needs_extra("web"):
            from astroludo.web.roster import Roster
            from astroludo.web.server import Server
    except ModuleNotFoundError as fault:
        raise click.ClickException(str(fault)) from None
    if not host.strip():
        raise click.BadParameter(
            "it is empty: use 0.0.0.0 to listen everywhere", param_hint="--host"
        )
    roster = Roster({name: partial(parse_bot, name) for name in (*BUILT_IN_BOTS, *bots)})
    folder.mkdir(parents=True, exist_ok=True)
    try:
        server = Server(host, port, folder, roster)
    except OSError as fault:
        advice = "choose another --host, or --port 0"
        raise click.ClickException(f"cannot listen: {fault.strerror}: {advice}") from None
    say(f"Open {server.url}", f"Games are saved in {folder}. Ctrl-C stops the server.")
    if not server.is_loopback:
        say("Other machines can connect. Nothing is encrypted, and the address is the only key.")
    if not no_browser:
        # A browser that runs in the terminal returns only when it quits.
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()
