// Taps, drags and keys on a map. They only name squares: the server says what those come to.
import { choose } from "./swaps.js";

const UNIT = 40;
const TERRAIN = { "#": "wall", "+": "cover", "@": "the squad’s start" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const cursors = new Map();
const centered = new Set();
let stroke;
let tapped = false; // A second Enter on a square goes on to the button that confirms it.

const nameOf = ([x, y]) => "A".repeat(x / 26) + String.fromCharCode(65 + (x % 26)) + (y + 1);
const outline = ([x, y]) => `M${x * UNIT} ${y * UNIT}h${UNIT}v${UNIT}h-${UNIT}z`;
const rowsOf = (map) => map.dataset.rows.split(" ");
const boardOf = (element) => element.closest("[data-board]");
const toolOf = (map) => boardOf(map).querySelector("[data-tool]:checked");
const tokenOn = (map, square) =>
  map.querySelector(`.token:not(.dead)[data-square="${nameOf(square)}"]`);

function within(map, [x, y]) {
  const rows = rowsOf(map);
  return [Math.max(0, Math.min(x, rows[0].length - 1)), Math.max(0, Math.min(y, rows.length - 1))];
}

function squareUnder(map, { clientX, clientY }) {
  const point = new DOMPoint(clientX, clientY).matrixTransform(
    map.querySelector("svg").getScreenCTM().inverse(),
  );
  return within(map, [Math.floor(point.x / UNIT), Math.floor(point.y / UNIT)]);
}

function squareOf(token) {
  const { e, f } = token.transform.baseVal[0].matrix;
  return [Math.floor(e / UNIT), Math.floor(f / UNIT)];
}

function point(map, square) {
  cursors.set(map.id, square);
  map.querySelector(".cursor").setAttribute("d", outline(square));
  const found = [
    tokenOn(map, square)?.querySelector("title").textContent,
    TERRAIN[rowsOf(map)[square[1]][square[0]]],
  ];
  boardOf(map).querySelector("[data-says]").textContent = `${nameOf(square)}: ${
    found.filter(Boolean).join(", ") || "empty"
  }`;
}

// Each command has a sender of its own, so that quick strokes are neither dropped nor merged.
function send(tool, squares) {
  const values = {
    ...JSON.parse(tool.getAttribute("hx-vals")),
    [tool.dataset.field]: squares.map(nameOf),
  };
  for (
    const extra of tool.closest("[data-tools]").querySelectorAll("select, :checked[type=checkbox]")
  ) {
    if (extra.closest("[data-for]").dataset.for === tool.dataset.tool) {
      values[extra.name] = extra.value;
    }
  }
  const source = document.body.appendChild(
    Object.assign(document.createElement("span"), { hidden: true }),
  );
  const sent = htmx.ajax("POST", tool.getAttribute("hx-post"), {
    source,
    target: "#notice",
    values,
  });
  sent.catch(() => {}).finally(() => source.remove());
}

function aimAt(map, square, token) {
  const aim = boardOf(map).querySelector(".aim");
  if (!aim) return;
  aim.closest("details")?.setAttribute("open", "");
  const target = token && aim.querySelector(`option[value="${token.dataset.token}"]`);
  if (target) choose(target.parentElement, target.value);
  choose(
    aim.querySelector("[name=square]"),
    target || (token?.matches(".active") && !aim.querySelector("[data-area]:checked"))
      ? ""
      : nameOf(square),
  );
  htmx.trigger(document.body, "aim");
}

function tap(map, square) {
  const [tool, token] = [toolOf(map), tokenOn(map, square)];
  point(map, square);
  if (!tool || tool.dataset.tool === "play") aimAt(map, square, token);
  else if (tool.dataset.tool === "place" && token) {
    choose(boardOf(map).querySelector("[data-for=place]"), token.dataset.token);
  } else send(tool, [square]);
}

document.addEventListener("click", (event) => {
  const map = event.target.closest(".map svg")?.parentElement;
  if (map && toolOf(map)?.dataset.tool !== "paint") tap(map, squareUnder(map, event));
});

document.addEventListener("keydown", (event) => {
  const map = event.target.closest(".map");
  const [arrow, taps] = [ARROWS[event.key], ["Enter", " "].includes(event.key)];
  if (!map || !(arrow || taps)) return;
  event.preventDefault();
  const start = map.querySelector(".token.mine, .token.active");
  const [x, y] = cursors.get(map.id) ?? (start ? squareOf(start) : [0, 0]);
  const confirm = boardOf(map).querySelector(".plan .go");
  if (taps && tapped && confirm) return confirm.focus();
  tapped = taps;
  if (taps) return tap(map, within(map, [x, y]));
  point(map, within(map, [x + arrow[0], y + arrow[1]]));
  map.querySelector(".cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
});

// A stroke names its map by id, since the update from the last stroke can replace it midway.
function extendStroke(event) {
  const map = stroke && document.getElementById(stroke.id);
  if (!map) return;
  const [x, y] = squareUnder(map, event);
  const [fromX, fromY] = stroke.last ?? [x, y];
  const steps = Math.max(Math.abs(x - fromX), Math.abs(y - fromY), 1);
  for (let step = 1; step <= steps; step++) {
    const square = [
      Math.round(fromX + ((x - fromX) * step) / steps),
      Math.round(fromY + ((y - fromY) * step) / steps),
    ];
    stroke.squares.set(nameOf(square), square);
  }
  stroke.last = [x, y];
  map.querySelector(".stroke").setAttribute(
    "d",
    [...stroke.squares.values()].map(outline).join(""),
  );
}

function endStroke(event) {
  const map = stroke && document.getElementById(stroke.id);
  if (map && event.type === "pointerup") send(toolOf(map), [...stroke.squares.values()]);
  map?.querySelector(".stroke").removeAttribute("d");
  stroke = undefined;
}

document.addEventListener("pointerdown", (event) => {
  const map = event.target.closest(".map svg")?.parentElement;
  if (!map || event.button || toolOf(map)?.dataset.tool !== "paint") return;
  stroke = { id: map.id, squares: new Map() };
  extendStroke(event);
});
document.addEventListener("pointermove", extendStroke);
document.addEventListener("pointerup", endStroke);
document.addEventListener("pointercancel", endStroke);

document.addEventListener("input", ({ target }) => {
  const aim = target.closest(".aim");
  if (!aim) return;
  if (target.name === "target") choose(aim.querySelector("[name=square]"), "");
  htmx.trigger(document.body, "aim");
});

// A plan's buttons were made for the choices that its request sent. Those can have changed since.
const choicesIn = (aim) =>
  [...aim.querySelectorAll("[name=square], [name=also]:checked, [data-area]:checked")].map((
    field,
  ) => field.value).join();
const choicesAsked = new WeakMap();

function showIfStale(plan) {
  const stale = (plan.dataset.madeFor ?? "") !== choicesIn(plan.closest(".aim"));
  plan.toggleAttribute("data-stale", stale);
  return stale;
}

document.addEventListener("htmx:beforeRequest", ({ detail: { elt, xhr } }) => {
  if (elt.matches(".plan")) choicesAsked.set(xhr, choicesIn(elt.closest(".aim")));
});
document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
  if (!elt.matches(".plan") || !elt.isConnected) return;
  if (xhr.status === 200) elt.dataset.madeFor = choicesAsked.get(xhr);
  showIfStale(elt);
});
document.body.addEventListener(
  "aim",
  () => document.querySelectorAll(".plan").forEach(showIfStale),
);

// A button for another square than the chosen one does nothing but ask for the plan again.
document.addEventListener("click", (event) => {
  const plan = event.target.closest(".plan :is(button, a)")?.closest(".plan");
  if (!plan || !showIfStale(plan)) return;
  event.preventDefault();
  event.stopPropagation();
  htmx.trigger(document.body, "aim");
}, { capture: true });

// An attack on a target need not wait: it goes with the weapon and target that are chosen now.
document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
  if (!("followsAim" in elt.dataset)) return;
  for (const field of elt.closest(".aim").querySelectorAll("select")) {
    if (formData.has(field.name)) formData.set(field.name, field.value);
  }
}, { capture: true });

// The letters and numbers stay at the edges of what is in sight.
function holdAxes(map) {
  const frame = map.getBoundingClientRect();
  const corner = new DOMPoint(frame.x + map.clientLeft, frame.y + map.clientTop);
  const { x, y } = corner.matrixTransform(map.querySelector("svg").getScreenCTM().inverse());
  map.querySelector(".axes .columns").setAttribute("transform", `translate(0 ${Math.max(0, y)})`);
  map.querySelector(".axes .rows").setAttribute("transform", `translate(${Math.max(0, x)} 0)`);
}
document.addEventListener("scroll", ({ target }) => target.matches?.(".map") && holdAxes(target), {
  capture: true,
  passive: true,
});

// A map that scrolls opens on the viewer's own token, and comes back to it as their turn begins.
function centerMaps() {
  for (const map of document.querySelectorAll(".map")) {
    const acting = boardOf(map).querySelector(".aim [name=target]");
    const token = map.querySelector(acting ? ".token.active" : ".token.mine");
    const moment = acting?.id ?? map.id;
    if (!token || centered.has(moment)) continue;
    centered.add(moment).add(map.id);
    const [at, frame] = [token.getBoundingClientRect(), map.getBoundingClientRect()];
    map.scrollBy(at.x - frame.x - frame.width / 2, at.y - frame.y - frame.height / 2);
  }
}
centerMaps();
document.addEventListener("change", ({ target }) => {
  if (!target.matches(".whole")) return;
  centered.clear();
  centerMaps();
});
document.body.addEventListener("live-update", centerMaps);
