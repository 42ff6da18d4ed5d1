// The dialog that says who sits where, and with which options.

import { ask, Refusal } from "./api.js";
import { byId, fill, html } from "./dom.js";
import { textOf } from "./files.js";
import { roster } from "./settings.js";
import { sentence } from "./toast.js";

const HUMAN = "human";
const OPPONENT = "greedy";
const FROM_FILE = "a TOML file…";

const dialog = byId("setup");

function select(name, values, chosen) {
  return html(
    "select",
    { name },
    values.map((it) => html("option", { value: it, selected: it === chosen }, it)),
  );
}

const labeled = (title, control, help) =>
  html("label", {}, html("span", {}, title), control, help && html("small", {}, help));

const seatField = (name, chosen) => labeled(name, select("seat", [HUMAN, ...roster.bots], chosen));

/** A field's `element`, and a function that `read`s its value. */
function optionField({ name, kind, default: usual, choices, help }) {
  const title = name.replaceAll("_", " ").replace(/^./, (it) => it.toUpperCase());
  const field = (control, read) => ({ name, element: labeled(title, control, help), read });
  if (kind === "choice" || kind === "set") {
    const menu = select(name, kind === "set" ? [...choices, FROM_FILE] : choices, usual);
    const file = html("input", {
      type: "file",
      accept: ".toml",
      hidden: true,
      "aria-label": `${title} file`,
    });
    menu.addEventListener(
      "change",
      () => (file.required = !(file.hidden = menu.value !== FROM_FILE)),
    );
    return field([menu, file], async () =>
      file.hidden ? menu.value : { toml: await textOf(file.files[0]) },
    );
  }
  if (kind === "switch") {
    const box = html("input", { name, type: "checkbox", checked: usual });
    return field(box, () => box.checked);
  }
  const input = html("input", {
    name,
    type: kind === "number" ? kind : "text",
    step: "any",
    value: usual,
  });
  const readers = {
    number: Number,
    list: (text) => text.split(/[\s,]+/).filter(Boolean),
    text: String,
  };
  return field(input, () => (input.value.trim() ? readers[kind](input.value.trim()) : usual));
}

/** `start(data)` asks for the game, given the seats. */
function open(title, seatFields, more, start) {
  const fault = html("p", { class: "fault", role: "alert" });
  const openHands = html("input", { name: "open_hands", type: "checkbox" });
  const submit = html("button", { id: "start", class: "main", autofocus: true }, "Start");
  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    try {
      const seats = new FormData(event.target).getAll("seat");
      const { name } = await start({ seats, open_hands: openHands.checked });
      dialog.close();
      location.hash = `play/${name}`;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fault.textContent = sentence(error.message);
      submit.disabled = false;
    }
  }
  fill(
    dialog,
    html(
      "form",
      { onsubmit },
      html("h2", { id: "setup-title" }, title),
      seatFields,
      html(
        "details",
        {},
        html("summary", {}, "Options"),
        more,
        labeled("Open hands", openHands, "Shows every secret to everyone."),
      ),
      fault,
      html(
        "div",
        { class: "group plain" },
        html("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
        submit,
      ),
    ),
  );
  dialog.showModal();
}

export function setUpGame(game) {
  const count = select("players", game.player_counts, game.players);
  const seats = html("div");
  function showSeats() {
    const chosen = [...seats.querySelectorAll("select")].map((it) => it.value);
    fill(
      seats,
      Array.from({ length: Number(count.value) }, (_, seat) =>
        seatField(`Seat ${seat}`, chosen[seat] ?? (seat ? OPPONENT : HUMAN)),
      ),
    );
  }
  count.addEventListener("change", showSeats);
  showSeats();
  const fields = game.options.map(optionField);
  const seed = html("input", { name: "seed", inputmode: "numeric", placeholder: "random" });
  const more = [
    fields.map((it) => it.element),
    labeled("Seed", seed, "Fixes the dice, draws and bots."),
  ];
  open(game.title, [labeled("Players", count), seats], more, async (data) => {
    const options = await Promise.all(fields.map(async (it) => [it.name, await it.read()]));
    return ask("create", {
      ...data,
      game: game.name,
      options: Object.fromEntries(options),
      seed: seed.value,
    });
  });
}

/** `from` names a game and one of its stops. */
export function setUpBranch(from, seats) {
  const fields = seats.map(({ name, label }) =>
    seatField(name, roster.bots.includes(label) ? label : HUMAN),
  );
  const note = html(
    "p",
    { class: "prompt" },
    "This starts a new game with fresh dice and draws, and keeps the old one.",
  );
  open(`Play on from step ${from.stop}`, [note, fields], [], (data) =>
    ask("branch", { ...from, ...data }),
  );
}
