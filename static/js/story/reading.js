// Opening the log where the reader left off, and telling the server how far they have got.
import { holdStill } from "../anchoring.js";
import { isShown } from "../elements.js";
import { showParts } from "../panels.js";
import { post } from "../requests.js";
import { entries, goTo, log } from "./log.js";

const PAUSE_MS = 1000;
const STILL_HERE_MS = 60000;
const EVERYTHING = 2 ** 31 - 1;
let timer;
let reported = -1;
let reportedAt = 0;
let returning = false;

const entry = (number) => document.getElementById(`entry-${number}`);
const firstUnread = () => Number(document.querySelector("[data-first-unread]").dataset.firstUnread);
const firstMissed = () => Number(document.getElementById("news").dataset.firstMissed);

function lastInSight() {
  const cards = entries();
  // Reading the end of a thread does not read the part that is not on the page.
  const skipped = firstUnread() && firstUnread() < Number(cards[0]?.dataset.number);
  if (skipped || !isShown(log)) return 0;
  const foot = log.scrollTop + log.clientHeight - 20;
  const last = cards.findLast((card) => card.offsetParent && card.offsetTop < foot);
  return Number(last?.dataset.number ?? 0);
}

function markNew(card, words) {
  log.querySelector("[data-own-new]")?.removeAttribute("data-own-new");
  card?.setAttribute("data-own-new", words);
}

async function report(number) {
  const isDue = number > reported || returning || Date.now() - reportedAt > STILL_HERE_MS;
  if (document.hidden || !isDue) return;
  try {
    const reply = await post(log.dataset.read, returning ? { number, returning } : { number });
    const html = await reply.text();
    const release = holdStill();
    const shown = showParts(html);
    if (shown.includes("news")) markNew(entry(firstMissed()), "Since you were here");
    release();
    returning = false;
    reportedAt = Date.now();
    if (number < EVERYTHING) reported = Math.max(reported, number);
    document.body.dispatchEvent(new Event("read-on"));
  } catch {
    // The next scroll or update tries again.
  }
}

function soon() {
  timer ??= setTimeout(() => {
    timer = undefined;
    report(lastInSight());
  }, PAUSE_MS);
}

function readOn() {
  document.querySelector(".news").open = false;
  if (entry(firstMissed())) goTo(entry(firstMissed()));
  else location.search = `?at=${firstMissed()}`;
  log.focus();
}

function followClick(event) {
  const { target } = event;
  if (target.closest("[data-mark-read]")) report(EVERYTHING);
  if (target.closest("[data-reads-on]")) readOn();
  const linked = entry(target.closest("a[data-entry]")?.dataset.entry);
  if (!linked || !isShown(log)) return;
  event.preventDefault();
  target.closest(".news")?.removeAttribute("open");
  goTo(linked);
  log.focus();
}

if (log?.dataset.read) {
  const missed = entry(firstMissed());
  const unread = entry(firstUnread());
  const startsEarlier = missed && !(unread && firstUnread() < firstMissed());
  const fresh = startsEarlier ? missed : unread;
  markNew(fresh, startsEarlier ? "Since you were here" : "New");
  const linked = document.getElementById(location.hash.slice(1));
  const start = log.contains(linked) ? linked : fresh;
  if (start) goTo(start);
  soon();
  log.addEventListener("htmx:afterSettle", soon);
  log.addEventListener("scroll", soon, { passive: true });
  document.body.addEventListener("live-update", soon);
  document.body.addEventListener("tab-shown", soon);
  document.addEventListener("visibilitychange", () => {
    returning = !document.hidden;
    soon();
  });
  document.addEventListener("click", followClick);
}
