// How a new card makes its entrance: its dice land, and a moment strikes its victim first.
import { element, ownOperators } from "../elements.js";

const MOST_DICE = 6;
const LANDING_MS = 1100;
const STAGING_MS = 2200;

export const isMine = (moment) => ownOperators().includes(moment.dataset.subject);

function landDice(fold) {
  const dice = [...fold.querySelectorAll(".die")].slice(0, MOST_DICE);
  if (!dice.length) return;
  const landing = element("span", { className: "landing", ariaHidden: "true" });
  landing.dataset.own = "";
  landing.append(...dice.map((die) => die.cloneNode(true)));
  fold.querySelector("summary").append(landing);
  setTimeout(() => landing.remove(), LANDING_MS);
}

export function stage(card) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  card.querySelectorAll(".fold").forEach(landDice);
  for (const moment of card.querySelectorAll(".moment")) {
    moment.dataset.ownArrives = isMine(moment) ? "mine" : "theirs";
    setTimeout(() => delete moment.dataset.ownArrives, STAGING_MS);
  }
}
