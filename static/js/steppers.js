// The − and + beside HP and Conviction. A run of taps becomes one change, and one line in the log.
import { send } from "./requests.js";

const PAUSE_MS = 700;
const runs = new Map();

function show(gauge, { unsent, underWay }) {
  const change = unsent + underWay;
  const output = document.getElementById(`pending-${gauge}`);
  if (output) output.textContent = change ? `${change < 0 ? "−" : "+"}${Math.abs(change)}` : "";
}

async function flush(gauge, run) {
  if (run.underWay || !run.unsent) return;
  run.underWay = run.unsent;
  run.unsent = 0;
  await send(run.stepper, { [`by.${gauge}`]: run.underWay });
  run.underWay = 0;
  show(gauge, run);
  flush(gauge, run);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-gauge] [data-by]");
  if (!button) return;
  const stepper = button.parentElement;
  const { gauge, value, top } = stepper.dataset;
  if (!runs.has(gauge)) runs.set(gauge, { unsent: 0, underWay: 0 });
  const run = Object.assign(runs.get(gauge), { stepper });
  const by = Number(button.dataset.by);
  const after = Number(value) + run.underWay + run.unsent + by;
  if (by < 0 ? after < 0 : after > Number(top)) return;
  run.unsent += by;
  show(gauge, run);
  clearTimeout(run.timer);
  run.timer = setTimeout(flush, PAUSE_MS, gauge, run);
});

// A roll that follows should find the change made.
const flushAll = () => runs.forEach((run, gauge) => flush(gauge, run));
document.addEventListener("pointerdown", ({ target }) => target.closest("[data-by]") || flushAll());
document.addEventListener("visibilitychange", flushAll);
