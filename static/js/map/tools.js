// Control's tools. Each makes an object with some of these, which take points in squares:
//
//   tap(point)
//   stroke(), for a drag that paints: it returns { extend(point), finish() }
//   snap(point), sketch(from, to) and finish(from, to), for a drag or two taps between two points

import { send } from "../requests.js";
import { mark, nameOf, outline, rowsOf, say, squareAt, UNIT, within } from "./squares.js";
import { idOf, setOff, tokenOn } from "./tokens.js";
import { linesOf, nearest, stretchAt } from "./walls.js";

const REACH = 0.3; // How near a finger must come to a line, in squares.

const toolsOf = (map) => map.closest("[data-board]")?.querySelector("[data-tools]");
const json = (name, value) => ({ [`${name}{}`]: JSON.stringify(value) });
const asWall = ([x1, y1, x2, y2], kind) => ({ from: [x1, y1], to: [x2, y2], kind });
const drawn = (segments) =>
  segments.map((ends) => ends.map((at) => at * UNIT)).map(([x1, y1, x2, y2]) =>
    `M${x1} ${y1}L${x2} ${y2}`
  ).join("");
const sidesOf = (
  [x1, y1],
  [x2, y2],
) => [[x1, y1, x2, y1], [x2, y1, x2, y2], [x2, y2, x1, y2], [x1, y2, x1, y1]];
const openDialog = (address) => htmx.ajax("GET", address, "#dialog-body");

let pickedUp, patrol;

export const placingTool = (map) => toolsOf(map)?.querySelector("[data-tool=place]");

export function place(map, token, square) {
  const tool = placingTool(map);
  setOff(token, square, send(tool, { [tool.dataset.field]: idOf(token), to: nameOf(square) }));
}

// Opens the dialog of whatever Control has tapped, and says whether there was anything.
export function inspect(map, point) {
  const tools = toolsOf(map);
  if (!tools) return false;
  const square = squareAt(point);
  const isByKey = point.every((at) => at % 1 === 0.5);
  const token = tokenOn(map, square);
  const pin = map.querySelector(`.pin[data-square="${nameOf(square)}"]`);
  const doors = linesOf(map).filter(({ door }) => door);
  const door = nearest(doors, point, token || pin ? REACH / 2 : isByKey ? 0.5 : REACH)?.door;
  if (door) openDialog(tools.dataset.doorDialog + door);
  else if (token) openDialog(placingTool(map).dataset.dialog.replace("ID", idOf(token)));
  else if (pin) openDialog(`${tools.dataset.pinDialog}&pin=${pin.dataset.pin}`);
  return Boolean(door || token || pin);
}

// A quick stroke skips ground, so each stretch of it is filled in.
function stroke(visit, finish) {
  let last;
  return {
    extend([x, y]) {
      const [fromX, fromY] = last ?? [x, y];
      const steps = Math.max(Math.ceil(Math.hypot(x - fromX, y - fromY) * 2), 1);
      for (let step = 1; step <= steps; step++) {
        visit([fromX + ((x - fromX) * step) / steps, fromY + ((y - fromY) * step) / steps]);
      }
      last = [x, y];
    },
    finish,
  };
}

function brush(map, tool) {
  const squares = new Map();
  return stroke((point) => {
    const square = within(map, squareAt(point));
    squares.set(nameOf(square), square);
    mark(map, "stroke", [...squares.values()].map(outline).join(""));
  }, () => send(tool, json("squares", [...squares.keys()])));
}

// It takes the lines that it touches, and elsewhere clears painted squares.
function eraser(map, tool) {
  const lines = linesOf(map);
  const stretches = new Map();
  const painted = new Map();
  return stroke((point) => {
    const [x, y] = within(map, squareAt(point));
    const isPainted = rowsOf(map)[y][x] !== ".";
    const isByKey = point.every((at) => at % 1 === 0.5);
    const found = nearest(lines, point, isByKey && !isPainted ? 0.5 : REACH);
    if (found) stretches.set(String(stretchAt(found, point)), stretchAt(found, point));
    else if (isPainted) painted.set(nameOf([x, y]), [x, y]);
    mark(map, "sketch", drawn([...stretches.values()]));
    mark(map, "stroke", [...painted.values()].map(outline).join(""));
  }, async () => {
    const walls = [...stretches.values()].map((ends) => asWall(ends));
    if (walls.length) await send(toolsOf(map).querySelector("[data-erases]"), json("walls", walls));
    if (painted.size) send(tool, json("squares", [...painted.keys()]));
  });
}

function squaresBetween([x1, y1], [x2, y2]) {
  const span = (one, other) =>
    Array.from({ length: Math.abs(one - other) + 1 }, (_, step) => Math.min(one, other) + step);
  return span(y1, y2).flatMap((y) => span(x1, x2).map((x) => [x, y]));
}

const boxOf = (
  [x1, y1],
  [x2, y2],
) => [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];

const TOOLS = {
  paint: (map, tool) => ({ stroke: () => brush(map, tool) }),
  erase: (map, tool) => ({ stroke: () => eraser(map, tool) }),
  line(map, tool) {
    const step = Number(toolsOf(map).querySelector("[data-snap]").value);
    const limits = [rowsOf(map)[0].length, rowsOf(map).length];
    const isRoom = tool.value === "room";
    const segments = (from, to) =>
      (isRoom ? sidesOf(from, to) : [[...from, ...to]]).filter(([x1, y1, x2, y2]) =>
        x1 !== x2 || y1 !== y2
      );
    return {
      takesCorners: true,
      snap: (point) =>
        point.map((at, axis) => Math.max(0, Math.min(Math.round(at / step) * step, limits[axis]))),
      sketch: (from, to) => drawn(segments(from, to)) || drawn([[...from, ...from]]),
      finish(from, to) {
        const walls = segments(from, to).map((ends) => asWall(ends, isRoom ? "wall" : tool.value));
        if (walls.length) return send(tool, json("walls", walls));
      },
    };
  },
  area: (map, tool) => ({
    snap: (point) => within(map, squareAt(point)),
    sketch(from, to) {
      const [left, top, right, bottom] = boxOf(from, to);
      return drawn(sidesOf([left, top], [right + 1, bottom + 1]));
    },
    finish: (from, to) => send(tool, json("squares", squaresBetween(from, to).map(nameOf))),
  }),
  fit: (_, tool) => ({
    snap: (point) => point,
    sketch: (from, to) => drawn(sidesOf(from, to)),
    finish: (from, to) =>
      openDialog(tool.dataset.dialog + boxOf(from, to).map((at) => at.toFixed(4))),
  }),
  npc: (map, tool) => ({
    tap(point) {
      const extras = toolsOf(map).querySelectorAll("[data-for=npc] :is(select, input:checked)");
      const fields = Object.fromEntries([...extras].map(({ name, value }) => [name, value]));
      send(tool, { ...fields, square: nameOf(squareAt(point)) });
    },
  }),
  pin: (map) => ({
    tap(point) {
      const square = nameOf(squareAt(point));
      const pin = map.querySelector(`.pin[data-square="${square}"]`)?.dataset.pin;
      openDialog(`${toolsOf(map).dataset.pinDialog}&${pin ? `pin=${pin}` : `square=${square}`}`);
    },
  }),
  // One tap picks a token up, and the next puts it down.
  place: (map) => ({
    tap(point) {
      const square = squareAt(point);
      const token = tokenOn(map, square);
      if (!token && pickedUp?.isConnected) place(map, pickedUp, square);
      pickedUp = token;
      mark(map, "stroke", token ? outline(square) : "");
    },
  }),
  // The round ends where the NPC stands, so that it comes back to its post.
  patrol: (map, tool) => ({
    tap(point) {
      const square = squareAt(point);
      const token = tokenOn(map, square);
      if (token) {
        patrol = { token, post: nameOf(square), stops: [] };
        mark(map, "stroke", outline(square));
        return say(map, "Now tap each square that it walks to");
      }
      if (!patrol?.token.isConnected) return say(map, "Tap an NPC first");
      const { token: walker, post, stops } = patrol;
      stops.push(nameOf(square));
      send(tool, { npc: idOf(walker), ...json("patrol", [...stops, post]) })
        .then((wentThrough) => wentThrough || stops.pop());
    },
  }),
};

// Nothing, while taps play the game. Tools that have been put away do not act.
export function toolOf(map) {
  const tool = toolsOf(map)?.querySelector("[data-tool]:checked");
  return tool && !tool.closest("details:not([open])")
    ? TOOLS[tool.dataset.tool]?.(map, tool)
    : undefined;
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-tool]")) pickedUp = patrol = undefined;
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-steps]");
  if (button) send(button, {});
});

document.addEventListener("keydown", (event) => {
  const tools = document.querySelector("[data-tools]");
  const isTyping = event.target.closest(
    "textarea, input:not([type=radio], [type=checkbox]), dialog",
  );
  if (
    !(event.ctrlKey || event.metaKey) || isTyping || !tools || tools.closest("details:not([open])")
  ) return;
  const key = event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  send(
    tools.querySelector(`[data-steps=${key === "y" || event.shiftKey ? "forward" : "back"}]`),
    {},
  );
});
