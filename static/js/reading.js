// Opening the log where the reader left off, and telling the server how far they have got.
import { post } from "./requests.js";
import { swapPanels } from "./swaps.js";

const log = document.getElementById("log");
const PAUSE_MS = 1000;
const EVERYTHING = 2 ** 31 - 1;
let timer;
let reported = -1;

const firstUnread = () => Number(document.querySelector("[data-first-unread]").dataset.firstUnread);

function lastInSight() {
  const frame = log.getBoundingClientRect();
  const bottom = Math.min(frame.bottom, innerHeight);
  const entries = [...log.querySelectorAll(".entry")];
  // Reading the end of a thread does not read the part that is not on the page.
  const skipped = firstUnread() && firstUnread() < Number(entries[0]?.dataset.number);
  if (skipped || frame.top > innerHeight) return 0;
  return Number(
    entries.findLast((entry) => entry.getBoundingClientRect().top < bottom - 20)?.dataset.number ??
      0,
  );
}

async function report(number) {
  if (document.hidden || number <= reported) return;
  try {
    swapPanels(await (await post(log.dataset.read, { number })).text());
    if (number < EVERYTHING) reported = number;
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

if (log?.dataset.read) {
  const unread = document.getElementById(`entry-${firstUnread()}`);
  const linked = document.getElementById(location.hash.slice(1));
  unread?.classList.add("first-unread");
  const start = log.contains(linked) ? linked : unread;
  if (start) log.scrollTop = start.offsetTop - 24;
  soon();
  log.addEventListener("htmx:afterSettle", soon);
  document.addEventListener("scroll", soon, { capture: true, passive: true });
  document.addEventListener("visibilitychange", soon);
  document.addEventListener(
    "click",
    ({ target }) => target.closest("[data-mark-read]") && report(EVERYTHING),
  );
}
