// Squares as [x, y], their names, and their shapes in the drawing's own units.

export const UNIT = 40;

const letter = (place) => String.fromCharCode(65 + place);
const placeOf = (letter) => letter.charCodeAt(0) - 65;

export const nameOf = ([x, y]) =>
  (x < 26 ? "" : letter(Math.floor(x / 26) - 1)) + letter(x % 26) + (y + 1);

export function named(name) {
  const [, first, last, row] = name.trim().toUpperCase().match(/^([A-C]?)([A-Z])(\d+)$/) ?? [];
  return last && [(first ? 26 * (placeOf(first) + 1) : 0) + placeOf(last), Number(row) - 1];
}

export const centerOf = ([x, y]) => [(x + 0.5) * UNIT, (y + 0.5) * UNIT];
export const outline = ([x, y]) => `M${x * UNIT} ${y * UNIT}h${UNIT}v${UNIT}h-${UNIT}z`;
export const line = (squares) =>
  `M${squares.map((square) => centerOf(square).join(" ")).join("L")}`;

export const rowsOf = (map) => map.dataset.rows.split(" ");

export function within(map, [x, y]) {
  const rows = rowsOf(map);
  return [Math.max(0, Math.min(x, rows[0].length - 1)), Math.max(0, Math.min(y, rows.length - 1))];
}

// Draws one of the page's own marks on a map, or with no path wipes it.
export function mark(map, name, path = "") {
  map.querySelector(`[data-local] > .${name}`).setAttribute("d", path);
}

export function say(map, words) {
  map.parentElement.querySelector("[data-says]").textContent = words;
}

export const squareAt = (point) => point.map(Math.floor);
