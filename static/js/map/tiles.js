// A map's picture. Only the tiles in view are fetched, as sharp as the zoom needs, and each again
// only when its version changes. combat/maps/tiles.py cuts them.

import { UNIT } from "./squares.js";

const SIDE = 8 * UNIT;
const SCALES = [16, 32, 64, 128, 192];
const MOST_DENSITY = 2; // A phone's third pixel costs more than it shows.
const SETTLE_MS = 80;

const views = new WeakMap();
const timers = new WeakMap();

function fetchTile(ground, column, row, version, scale) {
  const old = [...ground.querySelectorAll(`[data-own="${column} ${row}"]`)];
  const latest = old.at(-1)?.dataset;
  if (latest?.version === version && latest.scale >= scale) return;
  if (!version) return old.forEach((image) => image.remove());
  const image = document.createElementNS(ground.namespaceURI, "image");
  const href = `${
    ground.dataset.tiles.replace(/0\/0\/0\/$/, "")
  }${scale}/${column}/${row}/?v=${version}`;
  const place = { x: column * SIDE, y: row * SIDE, width: SIDE + 0.5, height: SIDE + 0.5, href };
  for (const [name, value] of Object.entries(place)) image.setAttribute(name, value);
  Object.assign(image.dataset, { own: `${column} ${row}`, version, scale });
  image.addEventListener("load", () => old.forEach((earlier) => earlier.remove()));
  image.addEventListener("error", () => image.remove());
  ground.append(image);
}

function fetchTiles(map) {
  const ground = map.querySelector("[data-tiles]");
  if (!ground || !views.has(map) || getComputedStyle(map).visibility !== "visible") return;
  const { x, y, scale } = views.get(map);
  const pixels = UNIT * scale * Math.min(devicePixelRatio, MOST_DENSITY);
  const sharpness = SCALES.find((size) => size >= 0.85 * pixels) ?? SCALES.at(-1);
  const isInView = (place, offset, pane) =>
    offset + (place + 1) * SIDE * scale > 0 && offset + place * SIDE * scale < pane;
  ground.dataset.versions.split(" ").forEach((versions, row) => {
    versions.split(",").forEach((version, column) => {
      if (isInView(column, x, map.clientWidth) && isInView(row, y, map.clientHeight)) {
        fetchTile(ground, column, row, version, sharpness);
      }
    });
  });
}

export function showTiles(map, view = views.get(map)) {
  if (view) views.set(map, view);
  clearTimeout(timers.get(map));
  timers.set(map, setTimeout(() => fetchTiles(map), SETTLE_MS));
}

const showAll = () => document.querySelectorAll(".map").forEach((map) => showTiles(map));
document.body.addEventListener("live-update", showAll);
document.body.addEventListener("tab-shown", showAll);
