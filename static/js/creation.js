// Making an Operator a step at a time. The choices stay on this device until they are sent.

import { forget, keep, recall } from "./device.js";
import { parse } from "./elements.js";
import { post } from "./requests.js";

const NAME = `creation ${location.pathname}`;

function guide(form) {
  const steps = [...form.querySelectorAll(".step")];
  const prospect = form.querySelector(".prospect");
  let at = 0;
  let asked = 0;

  const choices = () => {
    const fields = Object.fromEntries(new FormData(form));
    delete fields.csrfmiddlewaretoken;
    return fields;
  };
  const stepOf = (part) => steps.findIndex((step) => step.contains(part));

  function fill(values) {
    const face = form.querySelector("[name=face]");
    // The faces on offer are new at each load, so the chosen one takes the first one's place.
    if (values.face && !form.querySelector(`[name=face][value="${values.face}"]`)) {
      face.value = values.face;
      face.nextElementSibling.src = `/faces/${values.face}.svg`;
    }
    for (const [name, value] of Object.entries(values)) {
      if (form.elements[name]) form.elements[name].value = value;
    }
    for (const select of form.querySelectorAll("[data-swap-group]")) {
      select.dataset.held = select.value;
    }
  }

  function show() {
    steps.forEach((step, place) => (step.hidden = place !== at));
    const isLast = at === steps.length - 1;
    form.querySelector("[data-count]").textContent = `Step ${at + 1} of ${steps.length}`;
    form.querySelector("[data-turns='-1']").hidden = at === 0;
    form.querySelector("[data-turns='1']").hidden = isLast;
    form.querySelector("[data-joins]").hidden = !isLast;
    for (const part of prospect.querySelectorAll("[data-under]")) {
      const names = part.dataset.under.split(" ");
      part.hidden = !names.some((name) => steps[at].querySelector(`[name=${name}]`));
    }
    for (const fault of prospect.querySelectorAll("[data-beside]")) {
      const field = form.querySelector(`[name="${fault.dataset.beside}"]`);
      fault.hidden = Boolean(field) && stepOf(field) > at;
    }
  }

  const save = () => keep(NAME, { rolls: form.dataset.rolls, at, choices: choices() });

  async function foresee() {
    const mine = ++asked;
    const html = await post(form.dataset.prospect, choices()).then(
      (reply) => reply.text(),
      () => "",
    );
    if (mine !== asked) return;
    prospect.replaceChildren(parse(html));
    show();
  }

  // Control can override a rule at the end, and so is let past.
  async function isStopped() {
    if ("overrides" in form.dataset) return false;
    await foresee();
    const fault = prospect.querySelector(".error:not([hidden])");
    fault?.scrollIntoView({ block: "center" });
    return Boolean(fault);
  }

  async function turn(by) {
    const from = at;
    if ((by > 0 && await isStopped()) || at !== from) return;
    at += by;
    show();
    save();
    steps[at].tabIndex = -1;
    steps[at].focus({ preventScroll: true });
    form.scrollIntoView();
  }

  form.addEventListener("input", ({ target }) => {
    if (target.name === "loadout") fill(JSON.parse(form.dataset.suggestions)[target.value]);
    for (const error of form.querySelectorAll(".step .error")) error.remove();
    // Two Stats change places just after this event.
    setTimeout(() => {
      save();
      if (target.type !== "text") foresee();
    });
  });
  form.addEventListener("click", ({ target }) => {
    const by = Number(target.closest("[data-turns]")?.dataset.turns);
    if (by) turn(by);
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input") || at === steps.length - 1) return;
    event.preventDefault();
    turn(1);
  });
  form.addEventListener("sent", () => forget(NAME));

  const fault = form.querySelector(".error");
  const kept = recall(NAME);
  if (fault) at = stepOf(fault) < 0 ? steps.length - 1 : stepOf(fault);
  else if (kept?.rolls === form.dataset.rolls) {
    fill(kept.choices);
    at = kept.at;
  }
  show();
  foresee();
}

function guideAll() {
  for (const form of document.querySelectorAll(".guided:not([data-guided])")) {
    form.dataset.guided = "";
    guide(form);
  }
}
guideAll();
document.addEventListener("htmx:load", guideAll);
