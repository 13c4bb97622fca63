// Quoting a post, or the words picked from it.
import { edited } from "../elements.js";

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

export function offerQuoting(log, text) {
  // Opening a post's menu can unpick the words, so they are noted just before.
  let picked;
  log.addEventListener("pointerdown", ({ target }) => {
    if (target.closest("[data-quote]")) return;
    const selection = getSelection();
    picked = String(selection).trim() ? selection.getRangeAt(0).cloneRange() : undefined;
  });
  log.addEventListener("click", ({ target }) => {
    const told = target.closest("[data-quote]")?.closest(".told");
    if (!told) return;
    const post = told.querySelector(".post");
    const words = wordsToQuote(post, post.contains(picked?.startContainer ?? null) ? picked : null);
    const quoted = `${told.dataset.name}: ${words}`.replace(/^/gm, "> ");
    text.value = `${text.value.trim()}\n\n${quoted}\n\n`.trimStart();
    picked = undefined;
    text.focus();
    edited(text);
  });
}
