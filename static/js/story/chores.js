// A run of housekeeping entries shows only its last, with a button for the rest.
import { element } from "../elements.js";

function runsIn(log) {
  const runs = [];
  for (const chore of log.querySelectorAll(".chore")) {
    const follows = runs.at(-1)?.at(-1) === chore.previousElementSibling;
    if (follows && !("ownNew" in chore.dataset)) runs.at(-1).push(chore);
    else runs.push([chore]);
  }
  return runs;
}

function unfolder(run) {
  const words = `+${run.length - 1} more`;
  const button = element("button", { className: "link unfolds", textContent: words });
  button.dataset.own = "";
  button.addEventListener("click", () => {
    for (const chore of run) chore.dataset.ownUnfolded = "";
    foldRun(run);
    run[0].querySelector("summary").focus({ preventScroll: true });
  });
  return button;
}

const isInUse = (chore) =>
  chore.matches("[data-own-unfolded], :target, :focus-within") || chore.querySelector("[open]");

function foldRun(run) {
  const last = run.at(-1);
  const folds = run.length > 1 && !run.slice(0, -1).some(isInUse);
  for (const chore of run) {
    chore.toggleAttribute("data-own-folded", folds && chore !== last);
    if (!folds || chore !== last) chore.querySelector(".unfolds")?.remove();
  }
  if (!folds || last.dataset.ownRun === run[0].id && last.querySelector(".unfolds")) return;
  last.dataset.ownRun = run[0].id;
  last.querySelector(".unfolds")?.remove();
  last.append(unfolder(run));
}

export function foldChores(log) {
  runsIn(log).forEach(foldRun);
}
