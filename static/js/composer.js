// The post being written. It is cleared only once the server has it.
import { keptAudience } from "./audience.js";
import { keptDraft } from "./drafts.js";
import { choose } from "./swaps.js";

const composer = document.getElementById("composer");
const log = document.getElementById("log");
const CHOICES = ["speaker", "to", "scene"];

// A spoiler stays covered: it is left out, unless the reader has picked words from inside it.
function wordsToQuote(post, range) {
  if (range && range.commonAncestorContainer.parentElement.closest(".spoiler")) {
    return `||${String(range).trim()}||`;
  }
  const copy = document.createElement("div");
  copy.append(range ? range.cloneContents() : post.cloneNode(true));
  for (const spoiler of copy.querySelectorAll(".spoiler")) spoiler.replaceWith("(spoiler)");
  post.after(copy); // Only text that is on the page has its line breaks.
  const words = copy.innerText.trim();
  copy.remove();
  return words;
}

if (composer) {
  const { text } = composer.elements;
  const withAction = composer.querySelector("[data-goes-with]");
  const meanwhile = composer.querySelector(".meanwhile");
  const audience = keptAudience(composer, () => draft.changed());
  const listeningTo = new WeakMap(); // For each sender, what to do once its last request has arrived.
  let seen; // The last entry that was there when this draft began.

  const entries = () => [...log.querySelectorAll(".entry")];

  function restyle() {
    composer.classList.toggle("rolling", /\[\[|^\s*\/(?!w)/.test(text.value));
    composer.classList.toggle("whispering", /^\s*\/w/.test(text.value));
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
    restyle();
    audience.follow();
    draft.changed();
    draft.save();
    if (log.querySelector(".later")) location.search = `?thread=${log.dataset.thread}&at=0`;
    log.scrollTop = log.scrollHeight;
  }

  composer.addEventListener("input", () => {
    restyle();
    draft.changed();
    composer.querySelector(".preview")?.remove();
  });
  log.addEventListener("htmx:afterSettle", restyle);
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

  log.addEventListener("click", ({ target }) => {
    const entry = target.closest("[data-quote]")?.closest(".entry");
    if (!entry) return;
    const picked = getSelection();
    // In a round's report each post has a button of its own, and a speaker.
    const turn = target.closest(".told");
    const speaker = turn
      ? [...entry.querySelectorAll(".opens strong")].findLast((heading) =>
        heading.compareDocumentPosition(turn) & Node.DOCUMENT_POSITION_FOLLOWING
      )
      : null;
    const post = (turn ?? entry).querySelector(".post");
    const isPicked = (turn ?? entry).contains(picked.anchorNode) && String(picked).trim();
    const words = wordsToQuote(post, isPicked ? picked.getRangeAt(0) : null);
    const quoted = `${(speaker ?? entry.querySelector("b")).textContent}: ${words}`.replace(
      /^/gm,
      "> ",
    );
    text.value = `${text.value.trim()}\n\n${quoted}\n\n`.trimStart();
    text.focus();
    text.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
