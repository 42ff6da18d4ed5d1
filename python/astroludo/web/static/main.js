// Shows the view that the address names: the lobby, `#play/GAME` or `#review/GAME/STEP`.

import { byId } from "./dom.js";
import { lobby } from "./lobby.js";
import { play } from "./play.js";
import { review } from "./review.js";
import * as table from "./table.js";
import { complain } from "./toast.js";

let leaving = new AbortController();
// Who holds the screen is kept only in memory, so that a reload hides every hand.
let game = {};

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [, view = "lobby", name, step] =
    location.hash.match(/^#(play|review)\/([\w-]+)(?:\/(\d+))?$/) ?? [];
  if (name !== game.name) game = { name };
  for (const part of document.querySelectorAll("[data-view]"))
    part.hidden = !part.dataset.view.includes(view);
  document.body.dataset.shows = view;
  byId("title").textContent = "";
  byId("setup").close();
  table.clear();
  try {
    if (view === "lobby") await lobby(signal);
    else if (view === "play") await play(game, signal);
    else await review(game, signal, step && Number(step));
  } catch (error) {
    complain(error);
    if (!signal.aborted && view !== "lobby") location.replace("#");
  }
}

addEventListener("hashchange", route);
route();
