// Choosing a square, a weapon and a target. The route is drawn at once from what the server last
// sent. The odds are fetched, and the server decides what a command comes to.
import { choose } from "../elements.js";
import { lookAgain } from "./camera.js";
import { line, mark, named, nameOf, outline } from "./squares.js";
import { idOf, setOff } from "./tokens.js";

const dock = document.getElementById("dock");
const controls = () => dock?.querySelector(".actions:has(.aim)");
const field = (name) => controls()?.querySelector(`[name=${name}]`);
const theMap = () => document.querySelector("#panel-board .map");
const isForOrders = () => Boolean(document.getElementById("orders"));
// A tracker has no Attack, and so its first button stands in for it.
const mainButton = () => controls().querySelector(".strike :is(button, a)");
export const actorToken = () => document.getElementById(`token-${controls()?.dataset.actor}`);

// The squares from the actor to this one and what stopping there costs, if it is within reach.
function routeTo(goal) {
  const { ways, costs } = controls()?.querySelector("[data-ways]")?.dataset ?? {};
  const at = (rows, [x, y]) => parseInt(rows?.split(" ")[y]?.[x] ?? "", 36);
  const ap = at(costs, goal);
  if (!ap) return undefined;
  const squares = [goal];
  for (let way = at(ways, goal); !isNaN(way) && way !== 4; way = at(ways, squares[0])) {
    squares.unshift([squares[0][0] + way % 3 - 1, squares[0][1] + Math.floor(way / 3) - 1]);
  }
  return { squares, ap };
}

export function showRoute(square) {
  const route = square && routeTo(square);
  mark(theMap(), "route", route ? line(route.squares) : "");
  mark(theMap(), "chosen", square ? outline(square) : "");
  return route;
}

function showChoice() {
  const typed = field("square")?.value.trim() ?? "";
  controls()?.toggleAttribute("data-own-stepping", typed !== "");
  if (!theMap() || document.getElementById("walk-to")) return;
  const route = showRoute(named(typed));
  if (!typed) return;
  const length = route?.squares.length - 1;
  const output = document.getElementById("route");
  const unit = output.dataset.points.split(",")[route?.ap === 1 ? 0 : 1];
  const price = route && unit ? `, ${route.ap} ${unit}` : "";
  const cost = route ? `: ${length} square${length > 1 ? "s" : ""}${price}` : "";
  output.textContent = `To ${typed.toUpperCase()}${cost}`;
}

// A plan is stale when the choices that its request sent have changed since.
const choices = () =>
  [...controls().querySelectorAll(".strike select, [name=square], [name=also]:checked")]
    .map(({ value }) => value).join();
const choicesAsked = new WeakMap();

function showIfStale() {
  const plan = controls()?.querySelector(".plan");
  return plan?.toggleAttribute("data-own-stale", plan.dataset.madeFor !== choices());
}

function aim() {
  showChoice();
  showIfStale();
  htmx.trigger(document.body, "aim");
}

export function aimAt(square, token) {
  if (!controls()) return;
  const target = token && document.getElementById(`at-${idOf(token)}`);
  if (target) choose(field("target"), target.value);
  const isOwnSquare = token === actorToken() && !controls().querySelector("[data-area]:checked");
  choose(field("square"), target || isOwnSquare ? "" : nameOf(square));
  aim();
}

// Dropping the actor within reach is a Move. Anywhere else, the plan says why it is not.
export function dropActorOn(square, token) {
  aimAt(square, token);
  if (!token && routeTo(square)) document.getElementById("move").click();
}

export const buttonToConfirm = () =>
  controls() && (field("square")?.value ? document.getElementById("move") : mainButton());

function addChoices({ elt, formData }) {
  if (elt.id === "move") formData.set("to", field("square").value);
  if (elt.id !== "attack") return;
  formData.set("weapon", field("weapon").value);
  if (field("target").value) formData.set("target", field("target").value);
  if (!controls().querySelector("[data-area]:checked")) return;
  for (const { value } of controls().querySelectorAll("[name=also]:checked")) {
    if (value !== field("target").value) formData.append("targets[]", value);
  }
}

function noteRequest({ elt, xhr }) {
  if (elt.matches(".aim .plan")) choicesAsked.set(xhr, choices());
  const square = elt.id === "move" && !isForOrders() && named(field("square").value);
  if (!square || !routeTo(square)) return;
  const wentThrough = new Promise((resolve) => {
    xhr.addEventListener("loadend", () => resolve(xhr.status === 200));
  });
  setOff(actorToken(), square, wentThrough);
}

function notePlan({ elt, xhr }) {
  if (!elt.matches(".aim .plan") || xhr.status !== 200) return;
  elt.dataset.madeFor = choicesAsked.get(xhr);
  showIfStale();
  showChoice();
}

// Whom a blast would catch must be known before it is thrown, so those buttons wait for the plan.
function guard(event) {
  const button = event.target.closest(".aim .plan :is(button, a), #attack");
  if (!button) return;
  const needsThePlan = button.id !== "attack" || controls().querySelector("[data-area]:checked");
  const isStale = showIfStale();
  const warning = !isStale && button.matches("#attack, #throw") &&
    controls().querySelector("[data-warning]")?.dataset.warning;
  if (isStale && needsThePlan) aim();
  else if (!warning || confirm(warning)) return;
  event.preventDefault();
  event.stopPropagation();
}

function askBeforeDroppingTheSquare(event) {
  const square = event.target.closest("#end-turn, #hand-in") && field("square")?.value;
  const isAMove = square && named(square) && routeTo(named(square));
  if (isAMove && !confirm(`You have not confirmed the move to ${square}. Go on without it?`)) {
    event.stopPropagation();
  }
}

let turn, standing;

function beginTurn() {
  if (theMap()) lookAgain(theMap());
  if (document.activeElement !== dock) return;
  (theMap() ?? mainButton()).focus({ preventScroll: true });
}

function followTheFight() {
  const { actor, turn: number } = controls()?.dataset ?? {};
  const turnNow = actor && `${actor} ${number}`;
  if (turnNow && turnNow !== turn) beginTurn();
  turn = turnNow;
  // The ways lead from where the actor stood, with the AP that they had.
  const standingNow = turn &&
    [turn, actorToken()?.dataset.square, controls().querySelector(".ap")?.textContent].join();
  if (standingNow !== standing) controls()?.querySelector("[data-ways]")?.remove();
  standing = standingNow;
  const wasOnMove = document.activeElement.closest(".stride");
  aim();
  if (wasOnMove && !wasOnMove.offsetParent) mainButton().focus();
}

if (dock) {
  followTheFight();
  document.body.addEventListener("live-update", ({ detail: { panels } }) => {
    if (panels.includes("panel-actions") || panels.includes("panel-board")) followTheFight();
  });
  dock.addEventListener("input", ({ target }) => {
    if (target.name === "target") choose(field("square"), "");
    if (target.matches(".aim *, .actions [name=square]")) aim();
  });
  dock.addEventListener("keydown", ({ key, target }) => {
    if (key !== "Enter" || !target.matches(".actions [name=square]")) return;
    target.closest("details").open = false;
    setTimeout(() => buttonToConfirm().focus());
  });
  dock.addEventListener("click", guard, { capture: true });
  dock.addEventListener("click", askBeforeDroppingTheSquare, { capture: true });
  dock.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-unchooses]")) return;
    choose(field("square"), "");
    aim();
    buttonToConfirm().focus();
  });
  dock.addEventListener("htmx:configRequest", ({ detail }) => addChoices(detail));
  dock.addEventListener("htmx:beforeSend", ({ detail }) => noteRequest(detail));
  dock.addEventListener("htmx:afterRequest", ({ detail }) => notePlan(detail));
}
