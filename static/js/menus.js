// A menu is a <details>. It closes on a choice, a tap elsewhere or Escape.

const openMenus = () => document.querySelectorAll("details.menu[open]");

// The focus goes back to its button, so that a dialog opened from it has somewhere to return to.
function close(menu) {
  if (menu.contains(document.activeElement)) menu.firstElementChild.focus({ preventScroll: true });
  menu.open = false;
}

document.addEventListener("click", ({ target }) => {
  for (const menu of openMenus()) {
    if (!menu.contains(target) || target.closest("a, button")) close(menu);
  }
}, { capture: true });

document.addEventListener("keydown", ({ key }) => key === "Escape" && openMenus().forEach(close));

// One near the foot of a pane opens upward.
document.addEventListener("toggle", ({ target: menu }) => {
  const pane = menu.matches(".menu[open]") && menu.closest("[data-scrolls]");
  if (!pane) return;
  const frame = pane.getBoundingClientRect();
  const { top, bottom } = menu.getBoundingClientRect();
  const below = frame.bottom - bottom;
  const fits = menu.lastElementChild.offsetHeight <= below;
  menu.toggleAttribute("data-own-upward", !fits && top - frame.top > below);
}, { capture: true });
