// Stepping through a round's report on its map. combat/replay.py says what each step changes.
import { mark } from "./squares.js";
import { idOf, settle } from "./tokens.js";

const STEP_MS = 1800;

function replay(root) {
  const map = root.querySelector(".map");
  const steps = [...root.querySelectorAll("[data-step]")];
  const changes = steps.map((step) => JSON.parse(step.dataset.step));
  const tokens = [...map.querySelectorAll(".token")];
  const plays = root.querySelector("[data-plays]");
  let at = 0;
  let timer;

  function show(step) {
    at = Math.max(0, Math.min(step, steps.length - 1));
    steps.forEach((item, index) => (item.hidden = index !== at));
    root.querySelector("output").textContent = `${at + 1} of ${steps.length}`;
    for (const token of tokens) {
      const id = idOf(token);
      const soFar = changes.slice(0, at + 1).map((change) => change.tokens[id]);
      const { square, wound, shown } = Object.assign({}, ...soFar);
      for (const other of wounds) token.classList.toggle(other, other === wound);
      token.classList.toggle("absent", shown === "no");
      token.dataset.square = square;
      settle(token);
    }
    const doors = Object.assign({}, ...changes.slice(0, at + 1).map((change) => change.doors));
    for (const [id, isOpen] of Object.entries(doors)) {
      map.querySelector(`[data-door="${id}"]`)?.classList.toggle("open", isOpen);
    }
    mark(map, "route", changes[at].route);
    mark(map, "fire", changes[at].fire);
  }

  function play(playing) {
    clearTimeout(timer);
    plays.ariaPressed = playing && at < steps.length - 1;
    if (plays.ariaPressed !== "true" || !root.isConnected) return;
    timer = setTimeout(() => {
      show(at + 1);
      play(true);
    }, STEP_MS);
  }

  const wounds = new Set(
    changes.flatMap((change) => Object.values(change.tokens)).map(({ wound }) => wound).filter(
      Boolean,
    ),
  );
  show(0);
  root.addEventListener("click", ({ target }) => {
    const goes = target.closest("[data-goes]")?.dataset.goes;
    if (goes) {
      show(at + Number(goes));
      play(false);
    } else if (target.closest("[data-plays]")) {
      if (at === steps.length - 1) show(0);
      play(plays.ariaPressed !== "true");
    }
  });
}

document.addEventListener(
  "htmx:load",
  ({ target }) => target.matches("[data-replay]") && replay(target),
);
