const LOG_STEPS = 120;
const PLAY_MILLISECONDS = 350;
const CHART = { left: 30, right: 352, top: 10, bottom: 150 };
// Dashes tell the seats' lines apart where color does not.
const DASHES = ["none", "7 3", "2 3", "9 3 2 3", "13 5", "2 3 2 8"];

const byId = (id) => document.getElementById(id);

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

function add(parent, name, text = "") {
  const element = parent.appendChild(document.createElement(name));
  element.textContent = text;
  return element;
}

function addShape(parent, name, attributes = {}) {
  const shape = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, value);
  return shape;
}

const game = await unpack(byId("data").textContent);
const lastStep = game.steps.length - 1;
let step = 0;
let timer = null;

// The picture: for each step, the layer in each slot.
const frames = [];
for (const changes of game.changes) {
  const frame = [...(frames.at(-1) ?? [])];
  for (let i = 0; i < changes.length; i += 2) frame[changes[i]] = changes[i + 1];
  frames.push(frame);
}
const slots = frames[0].map(() => ({ group: addShape(byId("board"), "g"), layer: null }));

function drawBoard() {
  byId("board").setAttribute("viewBox", game.texts[game.size[step]]);
  byId("board").setAttribute("aria-label", game.texts[game.status[step]]);
  frames[step].forEach((layer, index) => {
    const slot = slots[index];
    if (slot.layer === layer) return;
    slot.layer = layer;
    // The painters have escaped every name in this markup.
    slot.group.innerHTML = game.layers[layer].map((fragment) => game.texts[fragment]).join("");
  });
}

// The chart.
const best = [...game.scores, ...game.projected].reduce((most, it) => Math.max(most, ...it), 1);
const hasProjection = String(game.projected) !== String(game.scores);
const tick = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((size) => best <= 6 * size) ?? 1000;
const ceiling = Math.ceil(best / tick) * tick;
const chartX = (at) => CHART.left + ((CHART.right - CHART.left) * at) / Math.max(lastStep, 1);
const chartY = (score) => CHART.bottom - ((CHART.bottom - CHART.top) * score) / ceiling;

function addLine(parent, d, seat) {
  const color = game.colors[seat];
  const line = { d, fill: "none", "stroke-dasharray": DASHES[seat % DASHES.length] };
  const isDark = [1, 3, 5].every((at) => parseInt(color.slice(at, at + 2), 16) < 80);
  if (isDark) addShape(parent, "path", { ...line, stroke: "#9aa6cc", "stroke-width": 4 });
  return addShape(parent, "path", { ...line, stroke: color, "stroke-width": 2 });
}

function staircase(scores, seat) {
  // A slight offset keeps equal scores from hiding each other.
  const y = (at) => chartY(scores[at][seat]) + 1.5 * (seat - (game.names.length - 1) / 2);
  let d = `M${CHART.left} ${y(0)}`;
  for (let at = 1; at <= lastStep; at++) if (y(at) !== y(at - 1)) d += `H${chartX(at)}V${y(at)}`;
  return `${d}H${CHART.right}`;
}

function drawChart(chart) {
  for (let score = 0; score <= ceiling; score += tick) {
    const y = chartY(score);
    addShape(chart, "path", { d: `M${CHART.left} ${y}H${CHART.right}`, stroke: "#2a365f" });
    addShape(chart, "text", { x: CHART.left - 5, y: y + 3 }).textContent = score;
  }
  addShape(chart, "text", { x: CHART.left + 28, y: CHART.bottom + 14 }).textContent = "step 0";
  addShape(chart, "text", { x: CHART.right, y: CHART.bottom + 14 }).textContent = `step ${lastStep}`;
  const faint = addShape(chart, "g", { opacity: 0.35 });
  game.names.forEach((_, seat) => {
    if (hasProjection) addLine(faint, staircase(game.projected, seat), seat).classList.add("projected");
    addLine(chart, staircase(game.scores, seat), seat).classList.add("seat");
  });
  return addShape(chart, "path", { id: "cursor", stroke: "#eef1fb", opacity: 0.7 });
}

const cursor = drawChart(byId("chart"));
byId("projection").hidden = !hasProjection;
const scoreLabels = game.names.map((_, seat) => {
  const item = add(byId("scores"), "li");
  addLine(addShape(item, "svg"), "M0 5H30", seat);
  return add(item, "span");
});

// The events.
const startsTurn = (at) => at === 0 || game.turn[at] !== game.turn[at - 1];

function drawLog() {
  const log = byId("log");
  log.replaceChildren();
  for (let at = Math.max(0, step - LOG_STEPS); at <= step; at++) {
    const item = add(log, "li");
    const actor = at === 0 ? "" : `${game.names[game.actor[at]] ?? "chance"}: `;
    add(item, "code", `${at}. ${actor}${game.texts[game.steps[at]]}`);
    for (const line of game.lines[at]) add(item, "div", game.texts[line]);
    item.classList.toggle("turn", at > 1 && startsTurn(at - 1));
    item.onclick = () => seek(at);
  }
  log.scrollTop = log.scrollHeight;
}

// The controls.
function show(target) {
  step = Math.max(0, Math.min(lastStep, Math.round(target)));
  drawBoard();
  drawLog();
  cursor.setAttribute("d", `M${chartX(step)} ${CHART.top}V${CHART.bottom}`);
  scoreLabels.forEach((label, seat) => {
    const [score, projected] = [game.scores[step][seat], game.projected[step][seat]];
    label.textContent = `${game.names[seat]}: ${score}${projected === score ? "" : ` (${projected})`}`;
  });
  byId("slider").value = step;
  byId("counter").textContent = `step ${step} of ${lastStep}`;
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function seek(target) {
  pause();
  show(target);
}

function seekTurn(direction) {
  let at = step + direction;
  while (at > 0 && at < lastStep && !startsTurn(at)) at += direction;
  seek(at);
}

function togglePlay() {
  if (timer !== null) return pause();
  if (step === lastStep) show(0);
  byId("play").textContent = "Pause";
  timer = setInterval(() => (step < lastStep ? show(step + 1) : pause()), PLAY_MILLISECONDS);
}

const controls = [
  ["first", ["Home"], () => seek(0)],
  ["previous-turn", ["ArrowUp", "PageUp"], () => seekTurn(-1)],
  ["previous", ["ArrowLeft"], () => seek(step - 1)],
  ["play", [" "], togglePlay],
  ["next", ["ArrowRight"], () => seek(step + 1)],
  ["next-turn", ["ArrowDown", "PageDown"], () => seekTurn(1)],
  ["last", ["End"], () => seek(lastStep)],
];
for (const [id, , act] of controls) byId(id).onclick = act;
addEventListener("keydown", (event) => {
  const control = controls.find(([, keys]) => keys.includes(event.key));
  if (!control || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  control[2]();
});
// Some browsers click the focused button when Space comes up.
addEventListener("keyup", (event) => event.key === " " && event.preventDefault());

byId("slider").max = lastStep;
byId("slider").oninput = (event) => seek(event.target.valueAsNumber);
byId("chart").onpointerdown = byId("chart").onpointermove = (event) => {
  if (!event.buttons) return;
  const toChart = byId("chart").getScreenCTM().inverse();
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toChart);
  seek(((x - CHART.left) / (CHART.right - CHART.left)) * lastStep);
};

const followLink = () => seek(Number(location.hash.slice(1)) || 0);
addEventListener("hashchange", followLink);
followLink();
