// The composer's size: one line at rest, as tall as its text in use, or the full screen.
// Beside the map it opens for words that go with an action.

export function composerLayout(composer) {
  const { body } = document;
  const { text } = composer.elements;
  const fullScreen = composer.querySelector("[data-fills-screen]");
  const withAction = composer.querySelector("[data-goes-with]");
  let closer;

  function fit() {
    const { scrollTop } = text;
    // The composer holds its height meanwhile, or the log above it would be scrolled.
    composer.style.minHeight = `${composer.offsetHeight}px`;
    text.style.height = "";
    if (text.scrollHeight > text.clientHeight) text.style.height = `${text.scrollHeight + 2}px`;
    composer.style.minHeight = "";
    text.scrollTop = scrollTop;
    document.getElementById("say")?.setAttribute("aria-expanded", "saying" in body.dataset);
    const goesWith = withAction?.checked && text.value.trim() && !composer.matches(".whispering");
    body.toggleAttribute("data-words-attached", Boolean(goesWith));
  }

  function open() {
    composer.classList.remove("resting");
    fit();
  }

  function fillScreen(fills) {
    composer.classList.toggle("full-screen", fills);
    fullScreen.ariaPressed = fills;
    // A phone's Back button closes it, as it does a dialog.
    closer?.destroy();
    closer = fills && "CloseWatcher" in globalThis ? new CloseWatcher() : undefined;
    closer?.addEventListener("close", () => fillScreen(false));
  }

  function say(saying) {
    body.toggleAttribute("data-saying", saying);
    if (withAction) withAction.checked = saying;
    open();
    if (saying) text.focus();
  }

  function restUnlessInUse(target) {
    const remark = composer.querySelector(".error, .offer, .widened:not([hidden])");
    const isInUse = composer.contains(document.activeElement) || "saying" in body.dataset;
    if (remark || isInUse || (text.value && !target.closest("#log"))) return;
    composer.classList.add("resting");
  }

  text.addEventListener("focus", open);
  composer.addEventListener("change", ({ target }) => target.name === "speaker" && text.focus());
  composer.addEventListener("keydown", ({ key }) => key === "Escape" && fillScreen(false));
  fullScreen.addEventListener("click", () => {
    fillScreen(fullScreen.ariaPressed !== "true");
    text.focus();
  });
  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-says-with-action]")) say(!("saying" in body.dataset));
    else if (!event.composedPath().includes(composer)) restUnlessInUse(event.target);
  });
  body.addEventListener("tab-shown", () => {
    delete body.dataset.saying;
    fit();
  });

  return {
    fit,
    open,
    finish() {
      fillScreen(false);
      delete body.dataset.saying;
    },
  };
}
