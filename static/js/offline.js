// The page that stands in for any other when there is no connection.
import { keptTexts } from "./device.js";
import { element } from "./elements.js";

const drafts = document.getElementById("drafts");

for (const [place, { label, text, change }] of keptTexts().entries()) {
  const id = `draft-${place}`;
  const box = element("textarea", { id, value: text, rows: 6 });
  box.addEventListener("input", () => change(box.value));
  const field = element("div", { className: "field" });
  field.append(element("label", { htmlFor: id, textContent: label ?? "Unsent text" }), box);
  drafts.append(field);
  drafts.hidden = false;
}

document.getElementById("retry").addEventListener("click", (event) => {
  event.preventDefault();
  location.reload();
});
addEventListener("online", () => document.activeElement.matches("textarea") || location.reload());
