// Small behaviours, asked for with data- attributes because the page may hold no inline script.

import { edited } from "./elements.js";
import { complain } from "./notice.js";

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) event.preventDefault();
  if (button.dataset.step) {
    step(button.parentElement.querySelector("input"), Number(button.dataset.step));
  }
  if (button.dataset.picks) pick(button.dataset.picks);
  if ("print" in button.dataset) print();
  if ("why" in button.dataset) complain(button, button.title);
  if ("copy" in button.dataset) {
    const input = button.previousElementSibling;
    input.select();
    // The clipboard API is missing over plain HTTP, as on a home network.
    if (navigator.clipboard) await navigator.clipboard.writeText(input.value);
    else document.execCommand("copy");
    button.textContent = "Copied";
  }
});

// "Is that meant?" was asked of what the form held then.
document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.elements.confirmed) return;
  form.elements.confirmed.remove();
  for (const warning of form.querySelectorAll(".error")) warning.remove();
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.swapGroup) swapWithinGroup(target);
  if (target.dataset.mostBytes && target.files[0]?.size > target.dataset.mostBytes) {
    complain(
      target.form,
      `The file can be ${target.dataset.mostBytes >> 20} MB at most, and that one is larger.`,
    );
    target.value = "";
  }
});

// Giving a roll to one Stat hands that Stat's old roll to the one that had it.
function swapWithinGroup(changed) {
  const group = [...document.querySelectorAll(`[data-swap-group="${changed.dataset.swapGroup}"]`)];
  const held = (select) => select.dataset.held ?? select.querySelector("[selected]").value;
  const other = group.find((select) => select !== changed && select.value === changed.value);
  if (other) other.value = held(changed);
  for (const select of group) select.dataset.held = select.value;
}

function pick(kind) {
  for (const box of document.querySelectorAll(".picked")) box.checked = Boolean(box.closest(kind));
}

function step(input, by) {
  input.value = Math.max(0, Math.min(Number(input.value) + by, input.max)) || "";
  edited(input);
}

function fillInZones() {
  for (const input of document.querySelectorAll("[data-device-zone]")) {
    input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  }
}
fillInZones();
document.addEventListener("htmx:load", fillInZones);

// A form that fills a page, such as the house rules, is not left by accident.
let unsaved = false;
document.addEventListener(
  "input",
  ({ target }) => (unsaved ||= target.matches("main form[data-then] [type=text]")),
);
document.addEventListener("submit", () => (unsaved = false), { capture: true });
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
