// Taps, drags, pinches and keys on a map.
import { actorToken, aimAt, buttonToConfirm, dropActorOn, showRoute } from "./aim.js";
import { pan, pointAt, reveal, zoom } from "./camera.js";
import { modeOf, MODES, ping, toggleMode } from "./pointing.js";
import { mark, named, nameOf, outline, rowsOf, say, squareAt, UNIT, within } from "./squares.js";
import { putAt, settle, tokenOn, tokenToWatch } from "./tokens.js";
import { inspect, place, placingTool, toolOf } from "./tools.js";
import { buttonToWalk, walkerToken, walkTo } from "./walking.js";
import { linesOf, nearest, sidesInWords } from "./walls.js";

const TERRAIN = { "#": "wall", "+": "cover", "@": "the squad’s start" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };
const WOBBLE_PX = 8;

const cursors = new WeakMap();
const pointers = new Map();
let gesture;
let anchor; // The first of a tool's two points, while it waits for the second tap.
let tapped = false; // A second Enter on a square goes on to the button that confirms it.

const pointUnder = (map, event) => pointAt(map, event).map((at) => at / UNIT);
const squareUnder = (map, event) => squareAt(pointUnder(map, event));
const isOn = (map, square) => String(within(map, square)) === String(square);
const distance = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
const inHand = (map) => MODES[modeOf(map)]?.(map) ?? toolOf(map);

function fogOn(map, [x, y]) {
  const covers = (name) =>
    [...map.querySelectorAll(`.${name} path`)].some((path) =>
      path.isPointInStroke(new DOMPoint(x + 0.5, y))
    );
  return covers("unexplored") ? "unexplored" : covers("out-of-sight") ? "out of sight" : "";
}

function point(map, square) {
  cursors.set(map, square);
  mark(map, "cursor", outline(square));
  const things = map.querySelectorAll(`[data-square="${nameOf(square)}"] > title`);
  const found = [
    ...[...things].map(({ textContent }) => textContent).reverse(),
    TERRAIN[rowsOf(map)[square[1]]?.[square[0]]],
    fogOn(map, square),
  ].filter(Boolean);
  const sides = sidesInWords(map, square)
    .filter((words) => words.includes("door") || map.matches(":focus-visible"));
  say(map, `${nameOf(square)}: ${[found.join(", ") || "empty", ...sides].join("; ")}`);
}

function wipe(map) {
  anchor = undefined;
  mark(map, "stroke");
  mark(map, "sketch");
}

async function finishSpan(map, tool, from, to) {
  anchor = undefined;
  const sketch = tool.sketch(from, to);
  mark(map, "sketch", sketch);
  await tool.finish?.(from, to);
  const isUntouched = map.querySelector(".sketch").getAttribute("d") === sketch;
  if (isUntouched && !tool.keepsItsSketch) mark(map, "sketch");
}

function tapWith(map, tool, at) {
  if (tool.tap) return tool.tap(at);
  if (tool.stroke) {
    const stroke = tool.stroke();
    stroke.extend(at);
    stroke.finish();
    return wipe(map);
  }
  if (anchor) return finishSpan(map, tool, anchor, tool.snap(at));
  anchor = tool.snap(at);
  mark(map, "sketch", tool.sketch(anchor, anchor));
}

// A tap on a door may land on the unexplored square behind it.
function thisSideOfADoor(map, at) {
  const [x, y] = squareAt(at);
  const door = nearest(linesOf(map).filter((line) => line.door), at, 0.75);
  if (!door || fogOn(map, [x, y]) !== "unexplored") return [x, y];
  const isBeside = (square) =>
    isOn(map, square) && fogOn(map, square) !== "unexplored" &&
    nearest([door], square.map((side) => side + 0.5), 1);
  return Object.values(ARROWS).map(([dx, dy]) => [x + dx, y + dy]).find(isBeside) ?? [x, y];
}

function tap(map, at) {
  const square = squareAt(at);
  const tool = inHand(map);
  if (!isOn(map, square) && !tool?.snap) return;
  if (isOn(map, square)) point(map, square);
  if (tool) tapWith(map, tool, at);
  else if (!map.closest("[data-board]")) return;
  else if (actorToken()) aimAt(square, tokenOn(map, square));
  else if (walkerToken()) walkTo(thisSideOfADoor(map, at));
  else inspect(map, at);
}

// A gesture has `move` for each step, and `end`, which is given no event if it was called off.

function painting(map, tool, start) {
  const stroke = tool.stroke();
  const move = (event) => stroke.extend(pointUnder(map, event));
  move(start);
  return {
    move,
    end(event) {
      if (event) stroke.finish();
      wipe(map);
    },
  };
}

function spanning(map, tool, start) {
  const from = tool.snap(pointUnder(map, start));
  const to = (event) => tool.snap(pointUnder(map, event));
  return {
    move: (event) => mark(map, "sketch", tool.sketch(from, to(event))),
    end: (event) => event ? finishSpan(map, tool, from, to(event)) : wipe(map),
  };
}

function dragging(map, token) {
  const isMove = token === actorToken() && !inHand(map);
  const isWalk = token === walkerToken() && !inHand(map);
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
        else if (isWalk) walkTo(square, { atOnce: true });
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
    (token === actorToken() || token === walkerToken() || placingTool(map));
  const tool = inHand(map);
  return {
    move(event) {
      if (distance(start, event) < WOBBLE_PX) return;
      if (tool?.snap) gesture = spanning(map, tool, start);
      else gesture = canBeDragged ? dragging(map, token) : panning(map, start);
      gesture.move(event);
    },
    end: (event) => event && tap(map, pointUnder(map, start)),
  };
}

document.addEventListener("pointerdown", (event) => {
  const map = event.target.closest(".map");
  if (!map || event.button > 1) return;
  if (event.isPrimary) pointers.clear();
  pointers.set(event.pointerId, event);
  gesture?.end();
  const tool = inHand(map);
  const paints = tool?.stroke && isOn(map, squareUnder(map, event));
  if (pointers.size > 1) gesture = pinching(map);
  else if (event.button || event.shiftKey) gesture = panning(map, event);
  else gesture = paints ? painting(map, tool, event) : pressing(map, event);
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

// A wall is drawn from the top left corner of a square, so the cursor can go one past the last.
function cursorAt(map, square) {
  const [x, y] = within(map, square);
  const past = inHand(map)?.takesCorners ? 1 : 0;
  return [square[0] > x ? x + past : x, square[1] > y ? y + past : y];
}

function startOf(map) {
  const token = tokenToWatch(map);
  return cursorAt(map, cursors.get(map) ?? (token ? named(token.dataset.square) : [0, 0]));
}

function step(map, square) {
  point(map, cursorAt(map, square));
  reveal(map, cursors.get(map));
  const tool = inHand(map);
  if (anchor && tool?.snap) mark(map, "sketch", tool.sketch(anchor, tool.snap(cursors.get(map))));
}

document.addEventListener("keydown", (event) => {
  const map = event.target.closest(".map");
  if (!map || event.ctrlKey || event.metaKey || event.altKey) return;
  const { key } = event;
  const [x, y] = startOf(map);
  const taps = key === "Enter" || key === " ";
  const tool = inHand(map);
  const confirms = buttonToConfirm() ?? buttonToWalk();
  if (taps && tapped && !tool && confirms) confirms.focus();
  else if (taps) tap(map, tool?.takesCorners ? [x, y] : [x + 0.5, y + 0.5]);
  else if (ZOOMS[key]) zoom(map, ZOOMS[key]);
  else if (ARROWS[key]) step(map, [x + ARROWS[key][0], y + ARROWS[key][1]]);
  else if (key === "p") ping(map, [x, y]);
  else if (key === "m") switchMode(map, "measure");
  else if (key === "Escape" && (anchor || modeOf(map))) switchMode(map);
  else return;
  event.preventDefault();
  tapped = taps && !tapped;
});

function switchMode(map, mode) {
  wipe(map);
  toggleMode(map, mode);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-mode]");
  if (button) switchMode(button.closest(".map-frame").querySelector(".map"), button.dataset.mode);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-tool]")) {
    switchMode(target.closest("[data-board]").querySelector(".map"));
  }
});

// What was said of a square may no longer hold.
document.body.addEventListener("live-update", ({ detail: { panels } }) => {
  const map = document.querySelector("#panel-board .map");
  if (!map || !panels.includes("panel-board") || map.matches(":focus-visible") || modeOf(map)) {
    return;
  }
  mark(map, "cursor");
  say(map, "");
});
