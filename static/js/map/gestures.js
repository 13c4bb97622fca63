// Taps, drags, pinches and keys on a map.
import { actorToken, aimAt, buttonToConfirm, dropActorOn, showRoute } from "./aim.js";
import { pan, pointAt, reveal, zoom } from "./camera.js";
import { mark, named, nameOf, outline, rowsOf, UNIT, within } from "./squares.js";
import { putAt, settle, tokenOn, tokenToWatch } from "./tokens.js";
import { place, placingTool, stroke, tapToPlace, toolOf, use } from "./tools.js";

const TERRAIN = { "#": "wall", "+": "cover", "@": "the squad’s start" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };
const WOBBLE_PX = 8;
const cursors = new WeakMap();
const pointers = new Map();
let gesture;
let tapped = false; // A second Enter on a square goes on to the button that confirms it.

const squareUnder = (map, event) => pointAt(map, event).map((at) => Math.floor(at / UNIT));
const isOn = (map, square) => String(within(map, square)) === String(square);
const distance = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

function point(map, square) {
  cursors.set(map, square);
  mark(map, "cursor", outline(square));
  const found = [
    tokenOn(map, square)?.querySelector("title").textContent,
    TERRAIN[rowsOf(map)[square[1]][square[0]]],
  ];
  const words = found.filter(Boolean).join(", ") || "empty";
  map.parentElement.querySelector("[data-says]").textContent = `${nameOf(square)}: ${words}`;
}

function tap(map, square) {
  if (!isOn(map, square)) return;
  point(map, square);
  const tool = toolOf(map);
  const token = tokenOn(map, square);
  if (tool?.dataset.tool === "place") tapToPlace(map, square, token);
  else if (tool) use(tool, [square]);
  else if (map.closest("[data-board]")) aimAt(square, token);
}

// A gesture has `move` for each step, and `end`, which is given no event if it was called off.
function painting(map, start) {
  const paint = stroke(map);
  const move = (event) => paint.extend(within(map, squareUnder(map, event)));
  move(start);
  return {
    move,
    end(event) {
      if (event) use(toolOf(map), paint.squares());
      mark(map, "stroke");
    },
  };
}

function dragging(map, token) {
  const isMove = token === actorToken() && !toolOf(map);
  token.dataset.ownHeld = "";
  return {
    move(event) {
      putAt(token, pointAt(map, event));
      if (isMove) showRoute(within(map, squareUnder(map, event)));
    },
    end(event) {
      delete token.dataset.ownHeld;
      if (isMove) showRoute();
      const square = event && squareUnder(map, event);
      if (square && isOn(map, square) && nameOf(square) !== token.dataset.square) {
        if (isMove) dropActorOn(square, tokenOn(map, square));
        else place(map, token, square);
      }
      settle(token);
    },
  };
}

function panning(map, start) {
  let last = start;
  return {
    move(event) {
      pan(map, event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    },
    end() {},
  };
}

function pinching(map) {
  function grip() {
    const [one, other] = pointers.values();
    const clientX = (one.clientX + other.clientX) / 2;
    return { clientX, clientY: (one.clientY + other.clientY) / 2, span: distance(one, other) || 1 };
  }
  let last = grip();
  return {
    move() {
      const now = grip();
      pan(map, now.clientX - last.clientX, now.clientY - last.clientY);
      zoom(map, now.span / last.span, now);
      last = now;
    },
    end() {},
  };
}

// A press is a tap until it has moved further than a finger wobbles.
function pressing(map, start) {
  const token = tokenOn(map, within(map, squareUnder(map, start)));
  const canBeDragged = token && isOn(map, squareUnder(map, start)) &&
    (token === actorToken() || placingTool(map));
  return {
    move(event) {
      if (distance(start, event) < WOBBLE_PX) return;
      gesture = canBeDragged ? dragging(map, token) : panning(map, start);
      gesture.move(event);
    },
    end: (event) => event && tap(map, squareUnder(map, start)),
  };
}

document.addEventListener("pointerdown", (event) => {
  const map = event.target.closest(".map");
  if (!map || event.button) return;
  if (event.isPrimary) pointers.clear();
  pointers.set(event.pointerId, event);
  gesture?.end();
  const paints = toolOf(map)?.dataset.tool === "paint" && isOn(map, squareUnder(map, event));
  if (pointers.size > 1) gesture = pinching(map);
  else gesture = paints ? painting(map, event) : pressing(map, event);
});

document.addEventListener("pointermove", (event) => {
  if (!pointers.has(event.pointerId)) return;
  pointers.set(event.pointerId, event);
  gesture?.move(event);
});

function lift(event) {
  if (!pointers.delete(event.pointerId)) return;
  const ended = gesture;
  gesture = undefined;
  ended?.end(event.type === "pointerup" ? event : undefined);
}
document.addEventListener("pointerup", lift);
document.addEventListener("pointercancel", lift);

function startOf(map) {
  const token = tokenToWatch(map);
  return within(map, cursors.get(map) ?? (token ? named(token.dataset.square) : [0, 0]));
}

document.addEventListener("keydown", (event) => {
  const map = event.target.closest(".map");
  if (!map || event.ctrlKey || event.metaKey || event.altKey) return;
  const { key } = event;
  const [x, y] = startOf(map);
  const taps = key === "Enter" || key === " ";
  if (taps && tapped && !toolOf(map) && buttonToConfirm()) buttonToConfirm().focus();
  else if (taps) tap(map, [x, y]);
  else if (ZOOMS[key]) zoom(map, ZOOMS[key]);
  else if (ARROWS[key]) {
    point(map, within(map, [x + ARROWS[key][0], y + ARROWS[key][1]]));
    reveal(map, cursors.get(map));
  } else return;
  event.preventDefault();
  tapped = taps && !tapped;
});

// What was said of a square may no longer hold.
document.body.addEventListener("live-update", ({ detail: { panels } }) => {
  const map = document.querySelector("#panel-board .map");
  if (!map || !panels.includes("panel-board") || map.matches(":focus-visible")) return;
  mark(map, "cursor");
  map.parentElement.querySelector("[data-says]").textContent = "";
});
