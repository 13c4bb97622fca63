// Times are sent in UTC, and worded here in the reader's own zone.

const timeZone = document.documentElement.dataset.zone || undefined;
const format = (options) => new Intl.DateTimeFormat(undefined, { timeZone, ...options });
const clock = format({ hour: "2-digit", minute: "2-digit" });
const dayAndClock = format({ day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
const date = format({ dateStyle: "medium" });
const full = format({ dateStyle: "full", timeStyle: "long" });

function countdown(when) {
  const left = Math.max(0, Math.ceil((when - Date.now()) / 1000));
  const days = Math.floor(left / 86400);
  const rest = new Date((left % 86400) * 1000).toISOString().slice(11, 19);
  return days ? `${days}d ${rest}` : rest;
}

const STYLES = {
  countdown,
  date: (when) => date.format(when),
  when: (when) =>
    (date.format(when) === date.format(Date.now()) ? clock : dayAndClock).format(when),
};

function word(root, selector = "time[data-style]") {
  for (const time of root.matches?.(selector) ? [root] : root.querySelectorAll(selector)) {
    const when = new Date(time.dateTime);
    time.textContent = STYLES[time.dataset.style](when);
    time.title = full.format(when);
  }
}

word(document);
document.addEventListener("htmx:load", ({ target }) => word(target));
setInterval(() => word(document, "time[data-style=countdown]"), 500);
// Today's times have no date, and a page can stay open past midnight.
let today = date.format(Date.now());
setInterval(() => {
  if (today !== (today = date.format(Date.now()))) word(document);
}, 60000);
