// The post being written. It is cleared only once the server has it.
import { choose } from "../elements.js";
import { sayWriting } from "../presence.js";
import { entries, goToEnd, log } from "../story/log.js";
import { keptAudience } from "./audience.js";
import { keptDraft } from "./drafts.js";
import { composerLayout } from "./layout.js";
import { completeNames } from "./names.js";
import { keepPastedEmphasis } from "./pasting.js";
import { offerQuoting } from "./quoting.js";
import { useToolbar } from "./toolbar.js";
import { showVoice } from "./voice.js";

const composer = document.getElementById("composer");
const CHOICES = ["speaker", "to", "scene"];

if (composer) {
  const { text } = composer.elements;
  const withAction = composer.querySelector("[data-goes-with]");
  const meanwhile = composer.querySelector(".meanwhile");
  const audience = keptAudience(composer, () => draft.changed());
  const layout = composerLayout(composer);
  const listeningTo = new WeakMap(); // For each sender, what to do once its last request has arrived.
  let seen; // The last entry that was there when this draft began.

  function restyle() {
    composer.classList.toggle("rolling", /\[\[[^\]]*\b\d*d[\d%]|^\s*\/(?!w)/i.test(text.value));
    showVoice(composer);
    layout.fit();
    seen = text.value ? (seen ?? Number(entries().at(-1)?.dataset.number ?? 0)) : undefined;
    const since = entries().filter(({ dataset }) => dataset.by && Number(dataset.number) > seen);
    const names = [...new Set(since.map((entry) => entry.dataset.by))].join(", ");
    meanwhile.textContent = names && `${names} posted while you were writing.`;
    meanwhile.hidden = !names;
  }

  // Who a draft is for is kept with it, even if they have gone, so that it never turns public.
  const draft = keptDraft({
    url: composer.dataset.draft,
    saved: JSON.parse(composer.dataset.saved),
    report: (words) => (composer.querySelector("[data-saving]").textContent = words),
    offer,
    label: () =>
      [composer.dataset.where, composer.elements.to?.selectedOptions?.[0]?.text].filter(Boolean)
        .join(", to "),
    read() {
      const chosen = CHOICES.map((name) => composer.elements[name]).filter((field) =>
        field && "touched" in field.dataset
      );
      return {
        text: text.value,
        choices: {
          ...Object.fromEntries(chosen.map(({ name, value }) => [name, value])),
          seen: seen ?? "",
          meant_for: audience.meantFor()?.join(" ") ?? "",
        },
      };
    },
    write({ text: words, choices }) {
      text.value = words;
      for (const name of CHOICES) {
        if (words && name in choices) choose(composer.elements[name], choices[name]);
      }
      seen = Number(choices.seen) || undefined;
      audience.restore(choices.meant_for ? choices.meant_for.split(" ") : undefined);
      if (composer.querySelector(".widened:not([hidden])")) layout.open();
      restyle();
    },
  });

  function offer(offers) {
    const cards = offers.map(({ id, about, text: words }) => {
      const card = composer.querySelector("template").content.cloneNode(true);
      card.querySelector("[data-about]").textContent = about;
      card.querySelector(".text").textContent = words;
      for (const button of card.querySelectorAll("button")) {
        button.addEventListener(
          "click",
          () => draft.settle(button.name, id).then(() => text.focus()),
        );
      }
      return card;
    });
    composer.querySelector("[data-offers]").replaceChildren(...cards);
    if (cards.length) layout.open();
  }

  function sent(words) {
    // Whatever was typed while the post was on its way stays.
    if (text.value.startsWith(words)) text.value = text.value.slice(words.length);
    const { faces, to } = composer.elements;
    if (to.querySelector("[data-once]:checked")) to.value = "";
    if (faces) {
      faces.value = "";
      delete faces.dataset.touched;
    }
    if (withAction) withAction.checked = false;
    layout.finish();
    sayWriting(false);
    restyle();
    audience.follow();
    draft.changed();
    draft.save();
    if (log.querySelector(".later")) location.search = `?thread=${log.dataset.thread}&at=0`;
    goToEnd();
  }

  composer.addEventListener("input", () => {
    restyle();
    draft.changed();
    composer.querySelector(".preview")?.remove();
    // That someone is writing would itself give away a whisper, or a Scene behind closed doors.
    const isPrivate = /^\s*\//.test(text.value) || composer.elements.to.value ||
      audience.meantFor();
    sayWriting(Boolean(text.value) && !isPrivate);
  });
  document.body.addEventListener("live-update", restyle);
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) composer.requestSubmit();
  });

  document.addEventListener("htmx:configRequest", ({ detail: { elt, verb, path, formData } }) => {
    const words = text.value;
    const tag = formData.get("type") ?? path.match(/\/do\/(\w+)/)?.[1];
    const isAction = verb === "post" && !path.includes("as_order") &&
      withAction?.dataset.goesWith.split(" ").includes(tag);
    const attached = isAction && withAction.checked && words.trim() && !composer.elements.to.value;
    if (attached) formData.set("says", words);
    if (attached || elt === composer) {
      for (const reader of audience.meantFor() ?? []) formData.append("meant_for[]", reader);
    }
    if (!listeningTo.has(elt)) elt.addEventListener("sent", () => listeningTo.get(elt)?.());
    listeningTo.set(elt, attached || elt === composer ? () => sent(words) : undefined);
  }, { capture: true });

  useToolbar(composer);
  completeNames(composer);
  keepPastedEmphasis(text);
  offerQuoting(log, text);
}
