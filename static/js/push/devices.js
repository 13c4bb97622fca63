// The Notices page says whether this device gets pushes, or why it cannot. Only its own section
// is drawn again, so that choices further down are not lost.
import { parse } from "../elements.js";
import { complain } from "../notice.js";
import { csrfToken } from "../requests.js";
import { obstacle, subscribe, thisDevice } from "./subscription.js";

const section = document.getElementById("push");
const show = (selector) => section.querySelector(selector)?.removeAttribute("hidden");

async function showThisDevice() {
  const device = obstacle() ? undefined : await thisDevice();
  show(device ? `[data-device="${device}"]` : `[data-when="${obstacle() || "off"}"]`);
}

async function drawFrom(address, options) {
  const page = parse(await (await fetch(address, options)).text());
  section.replaceChildren(
    ...page.getElementById("push").children,
    ...page.querySelectorAll(".message"),
  );
  section.focus({ preventScroll: true });
  await showThisDevice();
}

section.addEventListener("click", ({ target }) => {
  if (target.id !== "subscribe") return;
  subscribe().then(() => drawFrom(location.pathname), ({ message }) => complain(target, message));
});
section.addEventListener("submit", (event) => {
  event.preventDefault();
  const address = event.submitter.getAttribute("formaction") ?? event.target.action;
  drawFrom(address, { method: "POST", headers: { "X-CSRFToken": csrfToken() } })
    .catch(() => complain(section, "No reply from the server."));
});
showThisDevice();
