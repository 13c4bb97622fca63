// The toast at the foot of the page.

const notice = document.getElementById("notice");
const ECHO_MS = 12000;
let fading;

// A form with a row of buttons gets the complaint just above them; anything else, a toast.
export function complain(sender, text) {
  const buttons = sender.isConnected && sender.querySelector(".submit");
  const line = Object.assign(document.createElement("p"), { textContent: text });
  if (buttons) {
    buttons.before(Object.assign(line, { className: "error unsent", role: "alert" }));
    line.scrollIntoView({ block: "nearest" });
    return;
  }
  const toast = Object.assign(document.createElement("div"), { className: "toast refusal" });
  const dismiss = Object.assign(document.createElement("button"), {
    className: "dismiss",
    textContent: "×",
    ariaLabel: "Dismiss",
  });
  dismiss.dataset.dismiss = "";
  toast.append(line, dismiss);
  clearTimeout(fading);
  notice.replaceChildren(toast);
}

export function dismiss() {
  notice.replaceChildren();
}

function logIsInSight() {
  const log = document.getElementById("log");
  if (!log) return false;
  const { top, bottom } = log.getBoundingClientRect();
  const atItsEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  return top < innerHeight && bottom > 150 && bottom <= innerHeight && atItsEnd;
}

notice.addEventListener("htmx:afterSwap", () => {
  clearTimeout(fading);
  if (!notice.querySelector(".echo")) return;
  if (logIsInSight()) dismiss();
  else fading = setTimeout(dismiss, ECHO_MS);
});

notice.addEventListener("click", (event) => {
  if (event.target.closest("[data-dismiss]")) dismiss();
});
