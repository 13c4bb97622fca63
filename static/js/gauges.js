// What a typed HP, Conviction or Luck comes to, as in "15 → 11". The server decides.
import { element } from "./elements.js";

function show(field) {
  const { now } = field.dataset;
  const top = Number(field.form.elements[`max_${field.name}`].value || field.dataset.top);
  const bottom = Number(field.dataset.bottom) < 0 ? -top : 0;
  const typed = field.value.normalize("NFKC").replace(/[−–—]/g, "-").replace(/ /g, "").match(
    /^(=?)([-+]?)(\d+)$/,
  );
  let output = field.parentElement.querySelector("output");
  if (!output) {
    field.parentElement.querySelector(".help").prepend(
      output = element("output", { className: "gauge-change" }),
    );
  }
  output.textContent = "";
  if (!typed) return;
  const [, equals, sign, digits] = typed;
  const number = Number(sign + digits);
  const after = sign && !equals ? Math.max(bottom, Math.min(Number(now) + number, top)) : number;
  if (field.value !== field.defaultValue || after !== Number(now)) {
    output.textContent = `${now} → ${after}`;
  }
}

document.addEventListener(
  "input",
  ({ target }) => target.form?.querySelectorAll("[data-now]").forEach(show),
);
document.addEventListener(
  "htmx:load",
  ({ target }) => target.querySelectorAll("[data-now]").forEach(show),
);
