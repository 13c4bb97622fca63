// The live parts of a page. The stream sends each whole, and after that only edits to its HTML:
// campaigns/engine/live/patches.py is the other end.
import { parse } from "./elements.js";
import { morph } from "./morph.js";

const sources = new Map();

function patched(html, edits) {
  const pieces = html.split(/(?=<)/);
  for (const [start, count, text] of edits.toReversed()) pieces.splice(start, count, text);
  return pieces.join("");
}

// Makes each element of the HTML that the page has a twin of take the twin's place.
export function showParts(html) {
  const parts = [...parse(html).children].filter(({ id }) => document.getElementById(id));
  for (const fresh of parts) morph(document.getElementById(fresh.id), fresh);
  return parts.map(({ id }) => id);
}

// Returns the ids of the panels that it has shown anew.
export function updatePanels({ panels = [], patches = {} }) {
  for (const html of panels) sources.set(html.match(/data-panel="([^"]*)"/)[1], html);
  const changed = Object.entries(patches).map(([spec, edits]) => {
    sources.set(spec, patched(sources.get(spec), edits));
    return sources.get(spec);
  });
  return [...panels, ...changed].flatMap(showParts);
}
