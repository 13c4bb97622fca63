// Whom the composer speaks as, and to whom, shown so that it cannot be missed.
import { choose, edited, parse } from "../elements.js";
import { showTab } from "../tabs.js";

// What Control must keep in mind about a person from the World. They can change at any time.
let asked;
async function showSecrets(address) {
  const place = document.getElementById("in-mind");
  const asking = address && `${address}?at=${document.getElementById("live").dataset.revision}`;
  if (asking === asked) return;
  if (!asked?.startsWith(address)) place.replaceChildren();
  asked = asking;
  if (!asking) return;
  const reply = await fetch(asking).catch(() => null);
  const html = reply?.ok ? await reply.text() : "";
  if (asked !== asking) return;
  const wasClosed = place.querySelector("details:not([open])");
  place.replaceChildren(parse(html));
  if (wasClosed) place.querySelector("details")?.removeAttribute("open");
  htmx.process(place);
}

// A speaker who has left is kept only while there are words to put in their mouth.
function dropWhoHasGone(speaker) {
  const gone = speaker.querySelector(".gone");
  if (gone?.selected) delete speaker.dataset.touched;
  gone?.remove();
}

export function showVoice(composer) {
  const { speaker, to, text } = composer.elements;
  if (!text.value) dropWhoHasGone(speaker);
  const option = speaker.selectedOptions[0];
  const isWhisper = Boolean(to.value) || /^\s*\/w/.test(text.value);
  const face = document.getElementById("speaker-face");
  if (option.dataset.face && face.getAttribute("src") !== option.dataset.face) {
    face.src = option.dataset.face;
  }
  composer.className = composer.className.replace(/ c\d+/, "");
  if (option.dataset.color) composer.classList.add(`c${option.dataset.color}`);
  composer.classList.toggle("whispering", isWhisper);
  showSecrets(speaker.closest("[hidden]") ? undefined : option.dataset.secrets);
  if (speaker.closest("[hidden]")) text.placeholder = "Write out of character";
  else text.placeholder = `${isWhisper ? "Whisper" : "Write"} as ${option.text}`;
}

function speakAs(id) {
  const composer = document.getElementById("composer");
  if (!composer || composer.elements.speaker.closest("[hidden]")) {
    return location.assign(`${document.querySelector(".campaign-name").pathname}#as-${id}`);
  }
  showTab("story");
  choose(composer.elements.speaker, id);
  edited(composer.elements.speaker);
  composer.elements.text.focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-speaks-as]");
  if (button) speakAs(button.dataset.speaksAs);
});

// Another page has asked for a speaker.
addEventListener("DOMContentLoaded", () => {
  if (!location.hash.startsWith("#as-") || !document.getElementById("composer")) return;
  speakAs(location.hash.slice("#as-".length));
  history.replaceState(null, "", location.pathname);
});
