// What a typed HP, Conviction or Luck comes to, as in "15 → 11". The server decides.

function show(field) {
  const { now, top, bottom } = field.dataset;
  const typed = field.value.normalize("NFKC").replace(/[−–—]/g, "-").replace(/ /g, "").match(/^(=?)([-+]?)(\d+)$/);
  let output = field.parentElement.querySelector("output");
  if (!output) field.after((output = Object.assign(document.createElement("output"), { className: "gauge-change" })));
  output.textContent = "";
  if (!typed) return;
  const [, equals, sign, digits] = typed;
  const number = Number(sign + digits);
  const after = sign && !equals ? Math.max(bottom, Math.min(Number(now) + number, top)) : number;
  if (field.value !== field.defaultValue || after !== Number(now)) output.textContent = `${now} → ${after}`;
}

document.addEventListener("input", ({ target }) => "now" in target.dataset && show(target));
document.addEventListener("htmx:load", ({ target }) => target.querySelectorAll("[data-now]").forEach(show));
