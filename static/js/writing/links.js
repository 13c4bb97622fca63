// Completing a [[link]] to a page, in any long field.

import { element } from "../elements.js";
import { insert } from "./toolbar.js";

const WAIT_MS = 120;
const list = element("div", { className: "completions", role: "group", ariaLabel: "Pages" });
let field, timer;

const begun = () => field.value.slice(0, field.selectionStart).match(/\[\[([^[\]|\n]{0,60})$/)?.[1];

function complete(name) {
  const closing = field.value.slice(field.selectionStart).match(/^[^[\]|\n]*\]\]/)?.[0] ?? "";
  const { selectionStart: end } = field;
  field.setSelectionRange(end - begun().length, end + closing.length);
  insert(field, `${name}]]`);
}

async function offer(typed) {
  const query = new URLSearchParams({ q: typed });
  const address = `${document.getElementById("live").dataset.pageNames}?${query}`;
  const reply = await fetch(address).then((response) => response.json()).catch(() => null);
  if (begun() !== typed) return;
  if (!reply?.names.length) return list.remove();
  list.dataset.typed = typed;
  list.replaceChildren(...reply.names.map((name) => {
    const button = element("button", { type: "button", className: "small", textContent: name });
    // With a bar after it, those who cannot read the page get the name without brackets.
    const isHidden = reply.hidden.includes(name);
    if (isHidden) button.append(element("i", { className: "dim", textContent: " hidden" }));
    button.addEventListener(
      "click",
      () => begun() !== undefined && complete(isHidden ? `${name}|` : name),
    );
    return button;
  }));
  field.after(list);
  list.scrollIntoView({ block: "nearest" });
}

function follow({ target }) {
  if (!target.matches("textarea")) return;
  field = target;
  clearTimeout(timer);
  const typed = begun();
  if (typed === undefined) list.remove();
  else timer = setTimeout(offer, WAIT_MS, typed);
}

document.addEventListener("input", follow);
document.addEventListener("click", follow);
document.addEventListener("sent", () => list.remove(), { capture: true });
// A tap on a name must not close a phone's keyboard.
list.addEventListener("mousedown", (event) => event.preventDefault());

document.addEventListener("keydown", (event) => {
  if (event.target !== field || !list.isConnected || event.isComposing) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  // On a slow link the list can be that of fewer letters, and its first name the wrong one.
  const isCurrent = begun() === list.dataset.typed;
  if (event.key === "Escape") list.remove();
  else if (event.key === "Enter" && isCurrent) list.firstElementChild.click();
  else if (event.key === "ArrowDown") list.firstElementChild.focus();
  else return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });
