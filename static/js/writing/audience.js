// Who the post in the composer was written for. Scenes end and casts change while it is written,
// so this is the fewest readers that it has had, until its writer chooses again.

export function keptAudience(composer, onChange) {
  const warning = composer.querySelector(".widened");
  let meantFor; // Undefined is everyone.

  function readersNow() {
    const casts = JSON.parse(composer.querySelector("[data-casts]").dataset.casts);
    const { scene, speaker } = composer.elements;
    if (scene?.value && scene.value !== "undecided") return casts[scene.value];
    // Someone who is in no Scene speaks where Control would.
    return casts[speaker.selectedOptions[0]?.closest("[data-offstage]") ? "" : speaker.value];
  }

  function follow() {
    const { text, to } = composer.elements;
    const now = readersNow();
    if (!text.value) meantFor = undefined;
    else if (now) meantFor = meantFor?.filter((reader) => now.includes(reader)) ?? now;
    const whispering = to.value || /^\s*\/(w|gmr)/i.test(text.value);
    warning.hidden = !meantFor || Boolean(whispering) ||
      now?.every((reader) => meantFor.includes(reader)) === true;
  }

  function chooseAgain() {
    meantFor = undefined;
    follow();
    onChange();
  }

  composer.addEventListener(
    "input",
    ({ target }) => (target.matches("[name=speaker], [name=scene]") ? chooseAgain() : follow()),
  );
  warning.querySelector("button").addEventListener("click", () => {
    chooseAgain();
    composer.querySelector("#composer-errors").replaceChildren();
    composer.elements.text.focus();
  });
  document.body.addEventListener("live-update", follow);

  return {
    follow,
    meantFor: () => meantFor,
    restore(readers) {
      meantFor = readers;
      follow();
    },
  };
}
