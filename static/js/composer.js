// The post being written: kept across reloads, and cleared only once the server has it.

const composer = document.getElementById("composer");

if (composer) {
  const { text } = composer.elements;
  const draft = `draft:${composer.dataset.draft}`;
  let sending = "";

  const keep = () => sessionStorage.setItem(draft, JSON.stringify([text.value, composer.elements.to.value]));
  const [keptText, keptTo] = JSON.parse(sessionStorage.getItem(draft)) ?? ["", ""];
  if (keptText) {
    text.value = keptText;
    const { to } = composer.elements;
    if (![...to.options].some((option) => option.value === keptTo)) to.add(new Option("(gone)", keptTo));
    to.value = keptTo;
  }

  composer.addEventListener("input", keep);
  composer.addEventListener("htmx:beforeSend", () => (sending = text.value));
  composer.addEventListener("sent", () => {
    // Whatever was typed while the post was on its way stays.
    if (text.value.startsWith(sending)) text.value = text.value.slice(sending.length);
    keep();
    const log = document.getElementById("log");
    log.scrollTop = log.scrollHeight;
  });
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) composer.requestSubmit();
  });
}
