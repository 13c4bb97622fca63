// Walking outside a fight. The server finds the route, and shows it before it is confirmed.

import { choose } from "../elements.js";
import { reveal } from "./camera.js";
import { mark, named, nameOf, outline } from "./squares.js";

const SQUARES_AHEAD = 3;

const dock = document.getElementById("dock");
const field = () => document.getElementById("walk-to");
const theMap = () => document.querySelector("#panel-board .map");

export const walkerToken = () =>
  document.getElementById(`token-${dock?.querySelector("[data-walker]")?.dataset.walker}`);
export const buttonToWalk = () => document.getElementById("walk");

function showChoice() {
  const square = named(field()?.value ?? "");
  if (theMap()) mark(theMap(), "chosen", square ? outline(square) : "");
  htmx.trigger(document.body, "walk");
}

export function walkTo(square, { atOnce = false } = {}) {
  choose(field(), nameOf(square) === walkerToken()?.dataset.square ? "" : nameOf(square));
  if (atOnce) buttonToWalk().click();
  else showChoice();
}

let stood;

// A route that is on show may lead through a door that has since closed.
function follow() {
  const stands = walkerToken()?.dataset.square;
  if (stands && stood && stands !== stood) reveal(theMap(), named(stands), SQUARES_AHEAD);
  stood = stands;
  if (field()?.value) showChoice();
}

if (dock) {
  follow();
  document.body.addEventListener("live-update", ({ detail: { panels } }) => {
    if (panels.includes("panel-board")) follow();
  });
  dock.addEventListener("input", ({ target }) => target === field() && showChoice());
  dock.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target === field()) buttonToWalk().click();
  });
  dock.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
    if (elt === buttonToWalk() && field().value.trim()) formData.set("to", field().value);
  });
  dock.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr, requestConfig } }) => {
    if (elt.id !== "walk" || xhr.status !== 200) return;
    if (field()?.value === requestConfig.formData.get("to")) choose(field(), "");
    showChoice();
  });
}
