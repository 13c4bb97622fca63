// Where tokens are drawn. One may set off before the server has answered, and glides back if refused.
import { ownOperators } from "../elements.js";
import { centerOf, named, nameOf } from "./squares.js";

const PATIENCE_MS = 3000;

export const idOf = (token) => token.id.slice("token-".length);

export const tokenOn = (map, square) =>
  map.querySelector(`.token:not(.dead)[data-square="${nameOf(square)}"]`);

export function putAt(token, [x, y]) {
  token.style.transform = `translate(${x}px, ${y}px)`;
}

export function settle(token) {
  const { dataset } = token;
  if (dataset.ownBound === dataset.square) delete dataset.ownBound;
  if (!("ownHeld" in dataset)) putAt(token, centerOf(named(dataset.ownBound ?? dataset.square)));
}

export async function setOff(token, square, wentThrough) {
  const name = nameOf(square);
  token.dataset.ownBound = name;
  settle(token);
  setTimeout(() => {
    if (token.dataset.ownBound === name) delete token.dataset.ownBound;
    settle(token);
  }, await wentThrough ? PATIENCE_MS : 0);
}

const settleAll = () => document.querySelectorAll("[data-board] .token").forEach(settle);
settleAll();
document.body.addEventListener("live-update", settleAll);

// The token whose turn it is, or else one's own.
export function tokenToWatch(map) {
  const own = ownOperators().map((id) => map.querySelector(`#token-${id}`)).find(Boolean);
  return map.querySelector(".token.active") ?? own;
}
