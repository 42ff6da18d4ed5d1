"""Takes the README's screenshot, in Chromium: `.venv/bin/python docs/pictures/screenshot.py`."""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

from astroludo import Session, carcassonne_classic
from astroludo.bots import Greedy

sys.path.append(str(Path(__file__).parents[2] / "tests"))

from frontend.browser import Browser
from frontend.serving import Served
from frontend.visitor import Visitor

_SCREEN = (1240, 700, False)
_COLORS = 128


def midgame() -> Session:
    """A game against two bots, in which the person is about to score."""
    game, labels = carcassonne_classic.Game(players=3), ["human", "greedy", "greedy"]
    session = Session(game, [None, Greedy(), Greedy()], seed=1, labels=labels)
    while True:
        move, state = session.hint(Greedy()), session.state
        gain = state.preview(move).projected_scores[0] - state.projected_scores[0]
        if len(state.view(0).tiles) > 30 and gain > 3 and str(move).startswith("place"):
            return session
        session.play(move)
        session.play_bots()


def main() -> None:
    """Writes `page.png`, with a tile picked up and its preview."""
    session = midgame()
    with tempfile.TemporaryDirectory() as folder, Served(Path(folder)) as server:
        browser = Browser("chromium", Path(folder, "profile"))
        try:
            visitor = Visitor(browser, server.url, _SCREEN)
            visitor.go(f"play/{server.seat(session)}")
            visitor.hover(visitor.pick(session.state, session.hint(Greedy())))
            visitor.wait_for("!preview.hidden && preview.textContent.includes('projected')")
            picture = Image.open(io.BytesIO(browser.screenshot())).convert("RGB")
        finally:
            browser.close()
    few = picture.quantize(_COLORS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    few.save(Path(__file__).with_name("page.png"), optimize=True)


if __name__ == "__main__":
    main()
