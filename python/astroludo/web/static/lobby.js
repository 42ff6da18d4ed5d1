// The first page: the games to start, and those that are saved.

import { ask } from "./api.js";
import { artwork, byId, fill, html, shape } from "./dom.js";
import { upload } from "./files.js";
import { setUpGame } from "./setup.js";
import { complain, sentence } from "./toast.js";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function cover(game) {
  const {
    box: [left, top, width, height],
    parts,
  } = game.cover;
  const middle = [left + 0.14 * width, top + 0.14 * height, 0.72 * width, 0.72 * height];
  const counts = game.player_counts;
  return html(
    "li",
    {},
    html(
      "button",
      { "data-game": game.name, onclick: () => setUpGame(game) },
      shape(
        "svg",
        { viewBox: middle.join(" "), preserveAspectRatio: "xMidYMid slice", "aria-hidden": "true" },
        artwork(parts.join("")),
      ),
      html("b", {}, game.title),
      html("small", {}, `${counts[0]} to ${counts.at(-1)} players`),
    ),
  );
}

function savedGame({ name, title, at, fault, labels, scores, over }, refresh) {
  async function remove({ target }) {
    if (!target.classList.toggle("armed")) await ask("delete", { name }).then(refresh, complain);
    else target.textContent = "Delete for good";
  }
  const disarm = ({ target }) => Object.assign(target, { className: "", textContent: "Delete" });
  return html(
    "li",
    { "data-name": name },
    html(
      "div",
      {},
      html("b", {}, title),
      html(
        "p",
        {},
        fault
          ? sentence(fault)
          : labels.map((label, seat) => `${label} ${scores[seat]}`).join(" · "),
      ),
      html(
        "small",
        {},
        [name, over && "finished", at ? when.format(at) : "not saved"].filter(Boolean).join(", "),
      ),
    ),
    !fault &&
      html(
        "a",
        { class: "button main", href: `#${over ? "review" : "play"}/${name}` },
        over ? "Analyze" : "Play on",
      ),
    html("button", { onclick: remove, onblur: disarm }, "Delete"),
  );
}

export async function lobby(signal) {
  async function refresh() {
    const { games, saved } = await ask("lobby");
    fill(byId("games"), games.map(cover));
    fill(
      byId("saved"),
      saved.map((it) => savedGame(it, refresh)),
    );
    byId("saved-title").hidden = !saved.length;
  }
  byId("open").addEventListener("click", () => byId("file").click(), { signal });
  byId("file").addEventListener(
    "change",
    async ({ target }) => {
      if (target.files.length) await upload(target.files[0]).catch(complain);
      target.value = "";
    },
    { signal },
  );
  await refresh();
}
