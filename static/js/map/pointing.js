// What anyone can do on a map without changing it: ping a square, and measure a distance.

import { post } from "../requests.js";
import { reveal } from "./camera.js";
import { centerOf, line, named, nameOf, say, squareAt, within } from "./squares.js";

const PING_MS = 4000;

const buttonOf = (map, selector) => map.parentElement.querySelector(`[data-mode]${selector}`);

export function ping(map, square) {
  const address = buttonOf(map, "[data-pings]")?.dataset.pings;
  if (address) {
    post(address, { square: nameOf(square) }).catch(() => say(map, "The ping was not sent."));
  }
}

export function showPing({ map: id, square, name }) {
  const map = document.getElementById(`map-${id}`);
  if (!map) return;
  const ring = document.createElementNS("http://www.w3.org/2000/svg", "circle");
  const [cx, cy] = centerOf(named(square));
  for (const [key, value] of Object.entries({ class: "ping", cx, cy, r: 26, "data-own": "" })) {
    ring.setAttribute(key, value);
  }
  map.querySelector(".world").append(ring);
  setTimeout(() => ring.remove(), PING_MS);
  say(map, `${name} points at ${square}`);
  if (!map.matches(":active")) reveal(map, named(square), 1);
}

export function toggleMode(map, mode) {
  for (const button of map.parentElement.querySelectorAll("[data-mode]")) {
    button.ariaPressed = button.dataset.mode === mode && button.ariaPressed !== "true";
  }
  const hints = { ping: "Tap a square to ping it", measure: "Drag, or tap two squares" };
  say(map, hints[modeOf(map)] ?? "");
}

export const modeOf = (map) => buttonOf(map, "[aria-pressed=true]")?.dataset.mode;

// They work as Control's tools do: see tools.js.
export const MODES = {
  ping: (map) => ({
    tap(point) {
      toggleMode(map);
      ping(map, squareAt(point));
    },
  }),
  measure: (map) => ({
    snap: (point) => within(map, squareAt(point)),
    sketch(from, to) {
      const squares = Math.max(Math.abs(from[0] - to[0]), Math.abs(from[1] - to[1]));
      say(map, `${nameOf(from)} to ${nameOf(to)}: ${squares} square${squares === 1 ? "" : "s"}`);
      return line([from, to]);
    },
    keepsItsSketch: true,
  }),
};
