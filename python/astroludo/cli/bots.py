"""Bots as the command line names them."""

import importlib
import os
import sys

from astroludo import SetupError
from astroludo.bots import Bot, Greedy, Random, Search

BOT_NAMES = "random, greedy, search, search:SIMULATIONS, search:SECONDSs or module:Class"


def parse_bot(text: str) -> Bot:
    """Builds a bot from a name such as `greedy`, `search:500`, `search:0.5s` or `mine:Bot`."""
    name, _, detail = (part.strip() for part in text.partition(":"))
    match name.lower(), detail:
        case "random", "":
            return Random()
        case "greedy", "":
            return Greedy()
        case "search", "":
            return Search()
        case "search", budget if not budget.isidentifier():
            return _search(budget)
        case _, "":
            raise SetupError(f"unknown bot {text!r}: use {BOT_NAMES}")
    return _imported(name, detail)


def _search(budget: str) -> Search:
    try:
        is_time = budget.lower().endswith("s")
        amount = float(budget[:-1]) if is_time else int(budget)
    except ValueError:
        raise SetupError(f"{budget!r} is no budget: write search:500 or search:0.5s") from None
    return Search(seconds=amount) if is_time else Search(int(amount))


def _imported(module: str, name: str) -> Bot:
    # As with `python -m`, a module in the current folder can be named.
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        bot = getattr(importlib.import_module(module), name)()
    except Exception as error:
        raise SetupError(f"cannot make {module}:{name}: {type(error).__name__}: {error}") from error
    if not isinstance(bot, Bot):
        raise SetupError(f"{module}:{name} is no bot: it has no method choose(state, seed)")
    return bot
