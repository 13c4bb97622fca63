// A result shows at the foot of the page when its card is out of sight.
import { parse } from "../elements.js";
import { introduce } from "../morph.js";
import { notice, showToast } from "../notice.js";
import { isMine, stage } from "./arrivals.js";
import { showsTheLatest } from "./log.js";

const SHOWN_MS = 12000;
const UNDISTURBED_MS = 8000;
let fading;
let undisturbedUntil = 0;

function fade(toast) {
  if (toast.matches(":hover, :focus-within") || toast.querySelector("[open]")) {
    fading = setTimeout(fade, SHOWN_MS, toast);
  } else toast.remove();
}

function show(card) {
  const moments = [...card.querySelectorAll(".moment")];
  const mine = moments.findLast(isMine);
  const part = mine ?? moments.at(-1) ?? card.querySelector(".fold");
  if (!part || notice.firstElementChild?.dataset.card === card.id) return;
  const copy = part.cloneNode(true);
  copy.querySelector(".landing")?.remove();
  const toast = showToast("result", copy);
  toast.dataset.card = card.id;
  introduce(toast);
  stage(toast);
  clearTimeout(fading);
  // What has happened to one's own Operator stays until it has been seen.
  if (mine) undisturbedUntil = Date.now() + UNDISTURBED_MS;
  else fading = setTimeout(fade, SHOWN_MS, toast);
}

const strikesMe = (card) => [...card.querySelectorAll(".moment")].some(isMine);
const isNews = (card) =>
  card.matches(":not(.chore, .undone)") && card.querySelector(".fold, .moment");

export function announce(inTheLog, elsewhere = []) {
  const cards = elsewhere.map((html) => parse(html).firstElementChild);
  if (!showsTheLatest()) cards.push(...inTheLog);
  const news = cards.filter(isNews);
  const mine = news.findLast(strikesMe);
  const inUse = notice.querySelector("[open]") ||
    (notice.firstElementChild && Date.now() < undisturbedUntil);
  if (mine || (news.length && !inUse)) show(mine ?? news.at(-1));
}

// The reply to one's own command holds its card, or a refusal.
notice.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== notice) return;
  undisturbedUntil = notice.querySelector(".refusal") ? Date.now() + UNDISTURBED_MS : 0;
  const card = notice.querySelector("[data-echo]")?.content.firstElementChild;
  if (!card) return;
  notice.replaceChildren();
  const isSeenOnTheMap = card.matches(".chore") && document.body.dataset.tab === "map";
  if (!showsTheLatest() && !isSeenOnTheMap) show(card);
});

// A reply with nothing to show clears a refusal, but leaves a result.
notice.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  const isBlank = target === notice && !detail.serverResponse.trim();
  if (isBlank && notice.querySelector(".result")) detail.shouldSwap = false;
});

document.body.addEventListener("tab-shown", () => {
  const shown = notice.querySelector(".result");
  if (showsTheLatest() && document.getElementById(shown?.dataset.card)) shown.remove();
});
