// The row at the foot of the page for a refusal, or for a result that the log is not showing.
import { element } from "./elements.js";

export const notice = document.getElementById("notice");

export function showToast(kind, ...content) {
  const toast = element("div", { className: `toast ${kind}` });
  const button = element("button", {
    className: "dismiss",
    textContent: "×",
    ariaLabel: "Dismiss",
  });
  button.dataset.dismiss = "";
  toast.append(...content, button);
  notice.replaceChildren(toast);
  return toast;
}

// A form with a row of buttons gets the complaint just above them; anything else, a toast.
export function complain(sender, text) {
  const buttons = sender.isConnected && sender.querySelector(".submit");
  const line = element("p", { textContent: text });
  if (buttons) {
    buttons.before(Object.assign(line, { className: "error unsent", role: "alert" }));
    line.scrollIntoView({ block: "nearest" });
  } else showToast("refusal", line);
}

notice.addEventListener("click", (event) => {
  if (event.target.closest("[data-dismiss]")) notice.replaceChildren();
});
