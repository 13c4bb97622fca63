// The post being written: kept across reloads, and cleared only once the server has it.

import { choose } from "./swaps.js";

const composer = document.getElementById("composer");

if (composer) {
  const { text } = composer.elements;
  const draft = `draft:${composer.dataset.draft}`;
  let sending = "";

  // Who a draft is for is kept with it, even if they have gone, so that it never turns public.
  const keep = () => {
    composer.classList.toggle("rolling", /\[\[|^\s*\//.test(text.value));
    const chosen = [...composer.querySelectorAll("select[data-touched]")];
    sessionStorage.setItem(draft, JSON.stringify([text.value, chosen.map(({ id, value }) => [id, value])]));
  };
  const [keptText, keptChoices] = JSON.parse(sessionStorage.getItem(draft)) ?? [""];
  if (keptText) {
    text.value = keptText;
    for (const [id, value] of keptChoices) choose(document.getElementById(id), value);
  }

  composer.addEventListener("input", () => {
    keep();
    composer.querySelector(".preview")?.remove();
  });
  composer.addEventListener("htmx:beforeSend", () => (sending = text.value));
  composer.addEventListener("sent", () => {
    // Whatever was typed while the post was on its way stays.
    if (text.value.startsWith(sending)) text.value = text.value.slice(sending.length);
    const { faces, to } = composer.elements;
    if (to.querySelector("[data-once]:checked")) to.value = "";
    if (faces) {
      faces.value = "";
      delete faces.dataset.touched;
    }
    keep();
    const log = document.getElementById("log");
    log.scrollTop = log.scrollHeight;
  });
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) composer.requestSubmit();
  });
}
