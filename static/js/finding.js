// A list that narrows as one types: the palette, and the rules.

const wordsOf = (text) => text.toLowerCase().split(/\s+/).filter(Boolean);
const found = (list) => [...list.querySelectorAll("[data-matches] > :not([hidden])")];

function narrow(list, typed) {
  const words = wordsOf(typed);
  for (const item of list.querySelectorAll("[data-matches] > *")) {
    const text = item.textContent.toLowerCase();
    item.hidden = !("searches" in item.dataset) && !words.every((word) => text.includes(word));
    item.removeAttribute("data-own-first");
  }
  const [first] = found(list);
  first?.toggleAttribute("data-own-first", words.length > 0);
  list.querySelector(".no-match")?.toggleAttribute("hidden", Boolean(first));
  const search = list.querySelector("[data-searches]");
  if (search) search.search = new URLSearchParams({ q: typed });
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-filter]")) narrow(target.closest("[data-filtered]"), target.value);
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "k" && (event.ctrlKey || event.metaKey) && !document.querySelector("dialog[open]")) {
    event.preventDefault();
    document.getElementById("open-palette")?.click();
  }
  const palette = target.closest(".palette");
  if (!palette) return;
  const stops = [palette.querySelector("[data-filter]"), ...found(palette)];
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (step) stops[stops.indexOf(target) + step]?.focus();
  else if (key === "Enter" && target === stops[0]) stops[1].click();
  else return;
  event.preventDefault();
});
