// Every long field keeps what is typed into it, and offers it again after a Cancel or a reload.
// The composer keeps its own the same way, and on the server too: see drafts.js.
import { forget, keep, recall } from "./device.js";
import { edited, element } from "./elements.js";

const LONG = "form:not(#composer) :is(textarea, [data-keep])";

const nameOf = (field) => `${field.form.getAttribute("hx-post") ?? location.pathname} ${field.id}`;

function note(field, words, ...buttons) {
  const line = element("div", { className: "kept", role: "status" });
  line.dataset.own = "";
  line.append(...words);
  for (const [textContent, act] of buttons) {
    const button = element("button", { type: "button", className: "link", textContent });
    button.addEventListener("click", () => {
      line.remove();
      act();
      field.focus();
    });
    line.append(" ", button);
  }
  field.after(line);
}

function put(field, text) {
  field.value = text;
  edited(field);
}

function offer(field) {
  const name = nameOf(field);
  const unsent = recall(name);
  if (!unsent || unsent.text === field.value) return;
  const discard = () => {
    field.value = field.defaultValue;
    forget(name);
  };
  if (unsent.over === field.defaultValue) {
    put(field, unsent.text);
    note(field, ["This is what you typed and did not send."], ["Discard it", discard]);
  } else {
    const text = element("p", { className: "text", tabIndex: 0, textContent: unsent.text });
    const use = () => {
      forget(name);
      put(field, unsent.text);
    };
    note(field, ["This has changed since you typed here without sending. You had:", text], [
      "Use mine",
      use,
    ], ["Discard it", discard]);
  }
}

function watch(part) {
  for (const field of part.querySelectorAll(LONG)) {
    if (field.dataset.watched) continue;
    field.dataset.watched = "yes";
    const name = nameOf(field);
    offer(field);
    field.addEventListener("input", () => {
      // A form that was refused comes back with the typed text as its default.
      const over = recall(name)?.over ?? field.defaultValue;
      if (field.value === over) forget(name);
      else keep(name, { text: field.value, over });
    });
    field.form.addEventListener("sent", () => forget(name));
  }
}

watch(document);
document.addEventListener("htmx:load", ({ target }) => watch(target));
