// Making elements, and setting fields as a person would.

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export const parse = (html) => element("template", { innerHTML: html }).content;

// A pane that a phone is not showing is still laid out, so that it keeps its place.
export const isShown = (part) =>
  part.offsetParent !== null && getComputedStyle(part).visibility === "visible";

// A field that has been touched keeps its value through live updates.
export function choose(field, value) {
  if (!field) return;
  if (field.options && ![...field.options].some((option) => option.value === value)) {
    // A whisper whose reader has gone must be refused, never quietly become a public post.
    if (!("neverReset" in field.dataset)) return;
    field.add(element("option", { text: "(gone)", value, className: "gone" }));
  }
  field.value = value;
  field.dataset.touched = "";
}

export function edited(field) {
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => (target.dataset.touched = ""), {
  capture: true,
});

export const ownOperators = () =>
  document.querySelector("[data-mine]")?.dataset.mine.split(" ").filter(Boolean) ?? [];
