// Control's tools: painting a map, and putting tokens on it.
import { send } from "../requests.js";
import { mark, nameOf, outline } from "./squares.js";
import { idOf, setOff } from "./tokens.js";

const toolsOf = (map) => map.closest("[data-board]")?.querySelector("[data-tools]");
let pickedUp;

// Nothing, while taps play the game. Tools that have been put away do not act.
export function toolOf(map) {
  const tool = toolsOf(map)?.querySelector("[data-tool]:checked");
  return tool && tool.dataset.tool !== "play" && !tool.closest("details:not([open])") ? tool : null;
}

export const placingTool = (map) => toolsOf(map)?.querySelector("[data-tool=place]");

export function use(tool, squares) {
  const fields = { [tool.dataset.field]: squares.map(nameOf) };
  const extras = tool.closest("[data-tools]").querySelectorAll("select, :checked[type=checkbox]");
  for (const extra of extras) {
    if (extra.closest("[data-for]").dataset.for === tool.dataset.tool) {
      fields[extra.name] = extra.value;
    }
  }
  send(tool, fields);
}

export function place(map, token, square) {
  setOff(token, square, send(placingTool(map), { combatant: idOf(token), to: nameOf(square) }));
}

// One tap picks a token up, and the next puts it down.
export function tapToPlace(map, square, token) {
  if (!token && pickedUp?.isConnected) place(map, pickedUp, square);
  pickedUp = token;
  mark(map, "stroke", token ? outline(square) : "");
}

// A quick stroke skips squares, so each stretch of it is filled in.
export function stroke(map) {
  const squares = new Map();
  let last;
  return {
    extend([x, y]) {
      const [fromX, fromY] = last ?? [x, y];
      const steps = Math.max(Math.abs(x - fromX), Math.abs(y - fromY), 1);
      for (let step = 1; step <= steps; step++) {
        const along = (from, to) => Math.round(from + ((to - from) * step) / steps);
        const square = [along(fromX, x), along(fromY, y)];
        squares.set(nameOf(square), square);
      }
      last = [x, y];
      mark(map, "stroke", [...squares.values()].map(outline).join(""));
    },
    squares: () => [...squares.values()],
  };
}
