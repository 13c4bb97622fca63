// The thin walls, windows and doors of a drawn map. Points and segments here are in squares.

const THOUSANDTHS = 1000;
const SIDES = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

const segmentsOf = (path) =>
  [...path.getAttribute("d").matchAll(/M(\d+) (\d+)L(\d+) (\d+)/g)]
    .map(([, ...ends]) => ends.map((at) => at / THOUSANDTHS));

export function linesOf(map) {
  return [...map.querySelectorAll(".lines path:not(.leaf)")].flatMap((path) => {
    const { door, words = path.closest(".walls") ? "wall" : "window" } = path.parentNode.dataset;
    return segmentsOf(path).map((segment) => ({ segment, door, words }));
  });
}

function gap([x, y], [x1, y1, x2, y2]) {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const along = Math.max(0, Math.min(1, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy)));
  return Math.hypot(x1 + along * dx - x, y1 + along * dy - y);
}

export function nearest(lines, point, within) {
  const near = lines.map((line) => [gap(point, line.segment), line]).filter(([far]) =>
    far <= within
  );
  return near.sort(([one], [other]) => one - other)[0]?.[1];
}

// Of a straight wall along the grid, the one square's length at a point. Of any other, all of it.
export function stretchAt({ segment, door }, [x, y]) {
  const [x1, y1, x2, y2] = segment;
  const unit = (at, one, other) => {
    const first = Math.floor(
      Math.max(Math.min(one, other), Math.min(at, Math.max(one, other) - 0.001)),
    );
    return [first, first + 1];
  };
  if (!door && y1 === y2) return unit(x, x1, x2).flatMap((end) => [end, y1]);
  if (!door && x1 === x2) return unit(y, y1, y2).flatMap((end) => [x1, end]);
  return segment;
}

function crosses([ax, ay], [bx, by], [x1, y1, x2, y2]) {
  const side = (px, py, qx, qy, rx, ry) => Math.sign((qx - px) * (ry - py) - (qy - py) * (rx - px));
  const ends = [side(ax, ay, bx, by, x1, y1), side(ax, ay, bx, by, x2, y2)];
  return ends[0] !== ends[1] && side(x1, y1, x2, y2, ax, ay) !== side(x1, y1, x2, y2, bx, by);
}

// Such as "wall to the north", for each side of a square that has something on it.
export function sidesInWords(map, [x, y]) {
  const lines = linesOf(map);
  return Object.entries(SIDES).flatMap(([name, [dx, dy]]) => {
    const step = [[x + 0.5, y + 0.5], [x + 0.5 + dx, y + 0.5 + dy]];
    const found = lines.findLast(({ segment }) => crosses(...step, segment));
    return found ? [`${found.words} to the ${name}`] : [];
  });
}
