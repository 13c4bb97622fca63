// The one dialog, which opens when a reply is put into it.

const dialog = document.getElementById("dialog");

function open() {
  // One dialog can lead to another. Opening it afresh moves the focus to the new one.
  dialog.close();
  dialog.showModal();
  // With no field to focus, the browser takes the button at the foot, and scrolls down to it.
  dialog.scrollTop = 0;
  // A builder is mostly taps, and a phone's keyboard would cover it.
  if (!dialog.querySelector(".odds, .what, textarea[autofocus]")) {
    dialog.querySelector("input[type=text]:not([name=faces]), input[type=number]")?.select();
  }
}

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "dialog-body" && target.firstElementChild) open();
  if (target.matches?.("form")) {
    target.querySelector("[aria-invalid=true], .error[tabindex]")?.focus();
  }
});

dialog.addEventListener(
  "close",
  () => dialog.open || htmx.swap("#dialog-body", "", { swapStyle: "innerHTML" }),
);

dialog.addEventListener("click", (event) => {
  // A form may hold work, so only a dialog without one closes on a tap beside it.
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const { target, clientX: x, clientY: y } = event;
  const beside = target === dialog && (x < left || x > right || y < top || y > bottom);
  if (!target.closest("[data-close]") && !(beside && !dialog.querySelector("form"))) return;
  if (!target.closest("[data-tab]:any-link")) event.preventDefault();
  dialog.close();
});
