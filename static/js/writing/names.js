// Completing an @name.
import { element } from "../elements.js";
import { insert } from "./toolbar.js";

export function completeNames(composer) {
  const { text } = composer.elements;
  const list = document.getElementById("completions");

  const begun = () =>
    text.value.slice(0, text.selectionStart).match(/(?:^|[\s(“"])@([^@\n]{0,40})$/)?.[1];

  function complete(name) {
    text.setSelectionRange(text.selectionStart - begun().length, text.selectionStart);
    insert(text, `${name} `);
  }

  function offer() {
    const typed = begun()?.toLowerCase();
    const everyone = JSON.parse(composer.querySelector("[data-names]").dataset.names);
    const names = everyone.filter((name) =>
      typed !== undefined && name.toLowerCase().startsWith(typed)
    );
    list.hidden = !names.length;
    list.replaceChildren(...names.map((name) => {
      const button = element("button", { type: "button", className: "small", textContent: name });
      button.addEventListener("click", () => complete(name));
      return button;
    }));
  }

  text.addEventListener("input", offer);
  text.addEventListener("click", offer);
  composer.addEventListener("sent", offer);
  text.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing || event.ctrlKey || event.metaKey || event.shiftKey) {
      return;
    }
    if (event.key === "Escape" || begun() === undefined) list.hidden = true;
    else if (["Enter", "Tab"].includes(event.key)) {
      event.preventDefault();
      list.firstElementChild.click();
    }
  });
}
