// Putting an update on the page without disturbing typing, focus or scroll.
import { holdStill } from "./anchoring.js";

const log = document.getElementById("log");

function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content
    .firstElementChild;
}

export function applyUpdate({ panels = [], entries = [], log: wholeLog }) {
  const following = log && log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  const release = holdStill();
  const changed = panels.filter(swapPanel).length;
  if (wholeLog !== undefined) htmx.swap(log, wholeLog, { swapStyle: "innerHTML" });
  entries.forEach(swapEntry);
  release();
  if (following) log.scrollTop = log.scrollHeight;
  if (changed) document.body.dispatchEvent(new Event("live-update"));
}

export function swapPanels(html) {
  const release = holdStill();
  for (const panel of [...parse(`<div>${html}</div>`).children]) swapPanel(panel.outerHTML);
  release();
}

function swapPanel(html) {
  const fresh = parse(html);
  const panel = document.getElementById(fresh.id);
  if (!panel || panel.dataset.digest === fresh.dataset.digest) return;
  const restore = remember(panel);
  panel.dataset.digest = fresh.dataset.digest;
  // htmx gives focus and the text cursor back to the element that has the same id.
  htmx.swap(panel, fresh.innerHTML, { swapStyle: "innerHTML", settleDelay: 0 });
  restore();
  return true;
}

function remember(panel) {
  const scrolled = [panel, ...panel.querySelectorAll("[data-scrolls]")].map((
    element,
  ) => [element.id, element.scrollLeft, element.scrollTop]);
  const opened = [...panel.querySelectorAll("details[open][id]")].map((element) => element.id);
  const touched = [...panel.querySelectorAll("[id][data-touched]")].map((
    { id, type, value, checked },
  ) => ({ id, type, value, checked }));
  const focused = panel.contains(document.activeElement) ? document.activeElement : null;
  const { selectionStart, selectionEnd } = focused ?? {};
  const twinOfFocused = () =>
    document.getElementById(focused.id) ??
      [...panel.querySelectorAll(focused.tagName)].find((element) =>
        element.isEqualNode(focused)
      ) ??
      panel.querySelector(".map, .actions button");

  return () => {
    for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
    for (const old of touched) {
      const fresh = document.getElementById(old.id);
      choose(fresh, old.value);
      if (fresh && (old.checked || old.type === "checkbox")) fresh.checked = old.checked;
    }
    const twin = focused && (focused.isConnected ? focused : twinOfFocused());
    twin?.focus({ preventScroll: true });
    if (twin?.id === focused?.id && selectionStart != null) {
      twin.setSelectionRange(selectionStart, selectionEnd);
    }
    for (const [id, left, top] of scrolled) document.getElementById(id)?.scrollTo(left, top);
  };
}

export function choose(field, value) {
  if (!field) return;
  if (field.options && ![...field.options].some((option) => option.value === value)) {
    // A whisper whose reader has gone must be refused, never quietly become a public post.
    if (!("neverReset" in field.dataset)) return;
    field.add(new Option("(gone)", value));
  }
  field.value = value;
  field.dataset.touched = "";
}

function swapEntry(html) {
  const { id, dataset } = parse(html);
  const shown = document.getElementById(id);
  const last = [...log.querySelectorAll(".entry")].at(-1);
  if (shown) htmx.swap(shown, html, { swapStyle: "outerHTML", settleDelay: 0 });
  else if (log.querySelector(".later")) return;
  else if (!last || Number(dataset.number) > Number(last.dataset.number)) {
    htmx.swap(log, html, { swapStyle: "beforeend", settleDelay: 0 });
  }
}

document.addEventListener("input", ({ target }) => (target.dataset.touched = ""), {
  capture: true,
});

if (log) {
  log.scrollTop = log.scrollHeight;
  let fromEnd;
  log.addEventListener("htmx:beforeSwap", ({ target }) => {
    if (target.matches(".earlier")) fromEnd = log.scrollHeight - log.scrollTop;
  });
  log.addEventListener("htmx:afterSettle", () => {
    if (fromEnd !== undefined) log.scrollTop = log.scrollHeight - fromEnd;
    fromEnd = undefined;
  });
}
