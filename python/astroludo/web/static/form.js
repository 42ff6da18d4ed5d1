// The buttons beside the board.

import { byId, classes, fill, html, icon } from "./dom.js";
import { chip } from "./table.js";

function button(node, isPicked, isHinted, listeners) {
  const { label, is_large, detail } = node;
  return html("button", {
    class: classes({ choice: true, main: node.is_main, tall: detail.length, large: is_large, hinted: isHinted }),
    disabled: !node.move && !node.children.length,
    "aria-pressed": node.children.length ? String(isPicked) : null,
    "aria-label": is_large ? label : node.group && !detail.length ? `${node.group}: ${label}` : null,
    "data-key": node.key,
    "data-repeatable": node.is_repeatable,
    ...listeners(node),
  },
  icon(node.icon, is_large),
  !is_large && html("span", {}, label, detail.length > 0 && html("small", {}, detail.map(chip))));
}

/** `listeners(node)` gives each button its handlers. */
export function showForm(choices, hint, listeners, confirm) {
  const { path, tip } = choices;
  const groups = [];
  for (const node of choices.buttons.sort((a, b) => a.rank - b.rank)) {
    const isPlain = !node.group;
    if (groups.at(-1)?.title !== node.group) groups.push({ title: node.group, isPlain, buttons: [] });
    groups.at(-1).buttons.push(button(node, path.includes(node), hint === node, listeners));
  }
  const isStaged = tip.move && tip.kind !== "button";
  const canTurn = tip.kind === "turn" && tip.parent.children.length > 1;
  const prompt = canTurn ? "Click it again to turn it, and then confirm." : isStaged ? "Confirm, or pick another place." : choices.prompt;
  fill(byId("form"),
    prompt && html("p", { class: "prompt" }, prompt),
    groups.map(({ title, isPlain, buttons }) =>
      html("div", { class: isPlain ? "group plain" : "group", role: "group", "aria-label": title || null },
        title && html("h3", {}, title), buttons)),
    isStaged && html("div", { class: "group plain" },
      html("button", { class: "main", "data-key": "confirm", onclick: confirm }, "Confirm")));
}
