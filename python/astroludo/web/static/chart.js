// The chances to win as lines, with the worst mistakes on them.

import { byId, fill, shape, visible } from "./dom.js";

const EDGES = { left: 38, right: 12, top: 10, bottom: 8 };
// Dashes tell the lines apart where color does not.
const DASHES = ["none", "7 3", "2 3", "9 3 2 3", "13 5", "2 3 2 8"];

const chart = byId("chart");
const span = () => chart.getBoundingClientRect().width - EDGES.left - EDGES.right;

/** The stop that a pointer is at, of those up to `last`. */
export const stopAt = ({ clientX }, last) =>
  Math.round(((clientX - chart.getBoundingClientRect().left - EDGES.left) / span()) * last);

/** A side's line runs through its own decisions, each rated by what that seat knew. */
export function showChart({ movers, sides, result }, seats, points, mistakes, stop) {
  const [last, width] = [movers.length - 1, span()];
  const height = chart.getBoundingClientRect().height - EDGES.top - EDGES.bottom;
  const x = (at) => EDGES.left + (width * at) / Math.max(last, 1);
  const y = (chance) => EDGES.top + height * (1 - chance);
  const rules = [0, 0.5, 1].map((chance) => [
    shape("path", { class: "rule", d: `M${x(0)} ${y(chance)}h${width}` }),
    shape("text", { x: EDGES.left - 6, y: y(chance) + 4 }, `${100 * chance}%`),
  ]);
  const lines = sides.map((side, index) => {
    const own = points.filter((it) => it.best != null && side.includes(movers[it.stop]));
    const corners = own.map((it) => `${x(it.stop)} ${y(it.best)}`);
    if (result && points.length > last) corners.push(`${x(last)} ${y(result[index])}`);
    return (
      corners.length > 0 &&
      shape("path", {
        class: "line",
        d: `M${corners.join("L")}h0.1`,
        stroke: visible(seats[side[0]].color),
        "stroke-dasharray": DASHES[index % DASHES.length],
      })
    );
  });
  const flags = mistakes.map((it, index) =>
    shape(
      "g",
      {
        class: "mistake",
        "data-stop": it.stop,
        transform: `translate(${x(it.stop)} ${y(it.best)})`,
      },
      shape("circle", { r: 8, stroke: visible(seats[movers[it.stop]].color) }),
      shape("text", { y: 4 }, index + 1),
    ),
  );
  fill(
    chart,
    rules,
    lines,
    shape("path", { class: "cursor", d: `M${x(stop)} ${y(1)}v${height}` }),
    flags.toReversed(),
  );
}
