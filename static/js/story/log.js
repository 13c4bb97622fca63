// The log. It follows the newest entry until its reader scrolls up, and then it holds still.
import { holdStill } from "../anchoring.js";
import { isShown, parse } from "../elements.js";
import { introduce, morph } from "../morph.js";
import { setting } from "../settings.js";
import { stage } from "./arrivals.js";
import { foldChores } from "./chores.js";

export const log = document.getElementById("log");
const toLatest = document.getElementById("to-latest");
const NEAR_PX = 60;
const MOST_STAGED = 4; // More at once is a page catching up.
let following = true;
let lastTop = 0;

export const entries = () => [...log.querySelectorAll(".entry")];
export const showsTheLatest = () => Boolean(log) && following && isShown(log);
const isAtItsEnd = () => log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_PX;
const isCutShort = () => Boolean(log.querySelector(".later"));

function noteScroll(stillFollows = false) {
  following = !isCutShort() && (stillFollows || isAtItsEnd());
  lastTop = log.scrollTop;
  if (following) toLatest.hidden = true;
}

export function goToEnd() {
  log.scrollTop = log.scrollHeight;
  noteScroll();
}

export function goTo(entry) {
  if (entry.matches(".chore")) entry.dataset.ownUnfolded = "";
  foldChores(log);
  log.scrollTop = entry.offsetTop - 8;
  noteScroll();
}

function place(html) {
  const fresh = parse(html).firstElementChild;
  const shown = document.getElementById(fresh.id);
  if (shown) {
    morph(shown, fresh);
    shown.querySelector(".fold[open]")?.dispatchEvent(new Event("toggle"));
    return [];
  }
  const last = entries().at(-1);
  if (last && Number(fresh.dataset.number) < Number(last.dataset.number)) return [];
  if (!isCutShort()) {
    log.append(fresh);
    introduce(fresh);
  }
  return [fresh];
}

// Returns the cards that are new.
export function updateLog({ entries: cards = [], log: whole }) {
  if (!log) return [];
  const release = holdStill();
  if (whole !== undefined) htmx.swap(log, whole, { swapStyle: "innerHTML" });
  const arrived = cards.flatMap(place);
  foldChores(log);
  release();
  if (following) goToEnd();
  else if (arrived.length) toLatest.hidden = false;
  // Posts that are too long for the pane are read from their start.
  const post = arrived.find((card) => card.isConnected && card.dataset.by);
  if (following && post && post.offsetTop < log.scrollTop) goTo(post);
  if (arrived.length <= MOST_STAGED && showsTheLatest()) arrived.forEach(stage);
  return arrived;
}

// A long card's lines are fetched once, when it is first opened.
document.addEventListener("htmx:confirm", (event) => {
  const { elt } = event.detail;
  if (elt.matches(".fold") && !(elt.open && elt.querySelector("p.lines"))) event.preventDefault();
});

if (log) {
  foldChores(log);
  goToEnd();
  // Only scrolling up is a wish to stop following: a pane that shrinks is not.
  log.addEventListener("scroll", () => noteScroll(following && log.scrollTop >= lastTop));
  log.addEventListener("toggle", ({ target }) => {
    if (!target.matches(".fold[open]") || !target.contains(document.activeElement)) return;
    if (target.offsetHeight < log.clientHeight) target.scrollIntoView({ block: "nearest" });
    noteScroll();
  }, { capture: true });
  log.addEventListener("htmx:afterSwap", () => foldChores(log));
  new ResizeObserver(() => following && goToEnd()).observe(log);
  toLatest.addEventListener("click", () => {
    if (isCutShort()) location.search = `?thread=${log.dataset.thread}&at=0`;
    goToEnd();
    log.focus();
  });
  const storyAlone = setting("story-alone");
  const filter = () => {
    const release = holdStill();
    log.classList.toggle("story-alone", storyAlone.checked);
    release();
    if (following) goToEnd();
  };
  filter();
  storyAlone.addEventListener("change", filter);
}
