"""The bots that the command line has offered. A request can only pick among them."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from typing import TypeVar

from astroludo.bots import Bot
from astroludo.web.refusal import Refusal, shortened

_T = TypeVar("_T")

HUMAN = "human"


class Roster(Mapping[str, Bot]):
    """Each look-up makes a new bot, so that no two seats or threads share one."""

    def __init__(self, makers: Mapping[str, Callable[[], Bot]]) -> None:
        self._makers = makers
        self.analysts = [name for name in makers if hasattr(self[name], "analyze")]

    def __getitem__(self, name: str) -> Bot:
        return self._makers[name]()

    def __contains__(self, name: object) -> bool:
        return name in self._makers

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)

    def pick(self, name: object) -> Bot:
        """The bot that a request names."""
        if not isinstance(name, str) or name not in self:
            raise Refusal(
                f"there is no bot {shortened(str(name))} here: use {', '.join(self)},"
                " or start the server with --bot"
            )
        return self[name]


async def thought(name: str, think: Callable[[], _T]) -> _T:
    """What a bot comes up with, in a thread that holds up neither the page nor Ctrl-C."""
    result = Future[_T]()

    def run() -> None:
        try:
            result.set_result(think())
        except BaseException:
            logging.getLogger("astroludo").exception("The bot %r failed.", name)
            # What went wrong may tell of its hand.
            result.set_exception(Refusal(f"the bot {name} failed: the terminal says why", 422))

    result.set_running_or_notify_cancel()
    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(result)
