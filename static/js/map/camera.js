// Which part of a map is in view. When its pane changes height, the map stays where it is.
import { centerOf, named, rowsOf, UNIT } from "./squares.js";
import { showTiles } from "./tiles.js";
import { tokenToWatch } from "./tokens.js";

const LEAST_TO_TAP = 0.8; // A square is then 32 px.
const MOST_TO_FIT = 1.9;
const MOST = 3;
const MARGIN = 48; // Room to pull an edge clear of the buttons.
const cameras = new WeakMap();

const between = (least, value, most) => Math.max(least, Math.min(value, most));
const sizeOf = (map) => [rowsOf(map)[0].length * UNIT, rowsOf(map).length * UNIT];

function wholeScale(map) {
  const [width, height] = sizeOf(map);
  return Math.min(map.clientWidth / width, map.clientHeight / height, MOST_TO_FIT);
}

// A map smaller than its pane stays inside it, and a larger one keeps it filled.
function held(offset, size, pane, margin) {
  const spare = pane - size;
  return between(Math.min(spare, 0) - margin, offset, Math.max(spare, 0) + margin);
}

function look(map, { x, y, scale }, margin = MARGIN) {
  const [width, height] = sizeOf(map);
  const camera = Object.assign(cameras.get(map), {
    x: held(x, width * scale, map.clientWidth, margin),
    y: held(y, height * scale, map.clientHeight, margin),
    scale,
  });
  showTiles(map, camera);
  const world = map.querySelector(".world");
  world.style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${scale})`;
  // The letters and numbers stay at the edges of what is in sight.
  world.querySelector(".columns").style.transform = `translateY(${
    Math.max(0, -camera.y / scale)
  }px)`;
  world.querySelector(".rows").style.transform = `translateX(${Math.max(0, -camera.x / scale)}px)`;
}

function centerOn(map, [x, y], scale) {
  const [width, height] = sizeOf(map);
  const offset = (at, size, pane) => pane / 2 - (size * scale <= pane ? size / 2 : at) * scale;
  look(
    map,
    { x: offset(x, width, map.clientWidth), y: offset(y, height, map.clientHeight), scale },
    0,
  );
}

// The actor's token with its target's, or else one's own.
function tokensOfInterest(map) {
  const first = tokenToWatch(map);
  const target = map.closest("[data-board]")?.querySelector("[name=target]")?.value;
  const tokens = [first, first && document.getElementById(`token-${target}`)];
  return tokens.filter(Boolean).map(({ dataset }) => named(dataset.square));
}

// All of it, if its squares are then large enough to tap. Otherwise the part that matters now.
export function fit(map, { whole = false } = {}) {
  if (!map.clientHeight) return;
  cameras.set(map, { size: String(sizeOf(map)), pane: map.clientWidth, byHand: whole });
  const [first, second = first] = tokensOfInterest(map);
  const least = whole || !first || !map.closest("#panel-board") ? 0 : LEAST_TO_TAP;
  const middle = first
    ? centerOf([(first[0] + second[0]) / 2, (first[1] + second[1]) / 2])
    : sizeOf(map).map((side) => side / 2);
  centerOn(map, middle, Math.max(wholeScale(map), least));
  if (first) reveal(map, first);
}

function isInView(map, square) {
  const { x, y, scale } = cameras.get(map);
  const [left, top] = square.map((at) => at * UNIT * scale);
  const fits = (at, pane) => at >= -1 && at + UNIT * scale <= pane + 1;
  return fits(x + left, map.clientWidth) && fits(y + top, map.clientHeight);
}

// For a moment at which the reader looks at the map afresh. A zoom that they chose is kept.
export function lookAgain(map) {
  const squares = tokensOfInterest(map);
  if (!cameras.has(map) || squares.every((square) => isInView(map, square))) return;
  if (cameras.get(map).byHand) reveal(map, squares[0]);
  else fit(map);
}

export function reveal(map, square, squaresAround = 0) {
  const camera = cameras.get(map);
  if (!camera) return;
  const { scale } = camera;
  const room = Math.min(map.clientWidth, map.clientHeight) / 2;
  const edge = Math.min(UNIT * scale * (0.5 + squaresAround), room);
  const shift = (offset, at, pane) =>
    between(edge, offset + at * scale, Math.max(edge, pane - edge)) - at * scale;
  const [x, y] = centerOf(square);
  look(map, {
    x: shift(camera.x, x, map.clientWidth - MARGIN), // The buttons are on the right.
    y: shift(camera.y, y, map.clientHeight),
    scale,
  });
}

export function pan(map, right, down) {
  const camera = Object.assign(cameras.get(map), { byHand: true });
  look(map, { ...camera, x: camera.x + right, y: camera.y + down });
}

// Where a point of the screen is on the drawing.
export function pointAt(map, { clientX, clientY }) {
  const { x, y, scale } = cameras.get(map);
  const frame = map.getBoundingClientRect();
  return [(clientX - frame.x - x) / scale, (clientY - frame.y - y) / scale];
}

export function zoom(map, factor, around) {
  const camera = Object.assign(cameras.get(map), { byHand: true });
  const frame = map.getBoundingClientRect();
  const middle = { clientX: frame.x + frame.width / 2, clientY: frame.y + frame.height / 2 };
  const [x, y] = pointAt(map, around ?? middle);
  const scale = between(Math.min(wholeScale(map), camera.scale), camera.scale * factor, MOST);
  const grown = scale - camera.scale;
  look(map, { x: camera.x - x * grown, y: camera.y - y * grown, scale });
}

function fitIfChanged(map) {
  const camera = cameras.get(map);
  if (camera?.size !== String(sizeOf(map)) || camera.pane !== map.clientWidth) fit(map);
}

const panes = new ResizeObserver((changes) =>
  changes.forEach(({ target }) => fitIfChanged(target))
);

function watchMaps() {
  for (const map of document.querySelectorAll(".map")) {
    panes.observe(map);
    fitIfChanged(map);
  }
}
watchMaps();
document.addEventListener("htmx:afterSettle", watchMaps);
document.body.addEventListener("live-update", watchMaps);
document.body.addEventListener("tab-shown", () => {
  for (const map of document.querySelectorAll(".map")) if (!cameras.get(map)?.byHand) fit(map);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-zoom]");
  if (!button) return;
  const map = button.closest(".map-frame").querySelector(".map");
  if (button.dataset.zoom === "whole") fit(map, { whole: true });
  else zoom(map, button.dataset.zoom === "in" ? 1.4 : 1 / 1.4);
});

document.addEventListener("wheel", (event) => {
  const map = event.target.closest(".map");
  if (!map) return;
  event.preventDefault();
  // A pinch on a touchpad comes as small steps of the wheel, with Ctrl.
  zoom(map, Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), event);
}, { passive: false });
