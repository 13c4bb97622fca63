// What every htmx request needs: a CSRF token, a key that makes a retry safe, and a word if it fails.

import { element } from "./elements.js";
import { noteBuild } from "./installing.js";
import { complain } from "./notice.js";

const dialog = document.getElementById("dialog");
const unanswered = new Map();
const REPEATABLE = "[data-step], [data-steps], [data-by], [data-zoom], [data-goes]";

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// For what the page sends by itself, with nothing to swap in and nobody waiting.
export async function post(url, fields, options = {}) {
  const reply = await fetch(url, {
    method: "POST",
    body: new URLSearchParams(fields),
    headers: { "X-CSRFToken": csrfToken() },
    redirect: "error",
    ...options,
  });
  noteBuild(reply.headers.get("X-Build"));
  if (!reply.ok) throw new Error(`${url} answered ${reply.status}`);
  return reply;
}

// Sends the command that an element's attributes name, with more fields, and says whether it went
// through. Each has a sender of its own, so that quick ones are neither dropped nor merged.
export async function send(named, fields) {
  const source = document.body.appendChild(element("span", { hidden: true }));
  const values = { ...JSON.parse(named.getAttribute("hx-vals")), ...fields };
  let status;
  source.addEventListener("htmx:afterRequest", ({ detail }) => (status = detail.xhr.status));
  await htmx.ajax("POST", named.getAttribute("hx-post"), { source, target: "#notice", values })
    .catch(() => {});
  source.remove();
  return status === 200;
}

// The second click of a double click must not land on whatever the first put under the pointer.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest(`button:not(${REPEATABLE}), a`)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

// Two taps do not always count as a double click, and the next turn's End turn lands in the same spot.
// Buttons cool together if their `data-cools` is the same.
const COOLING_MS = 600;
const coolUntil = new Map();
const isCooling = (button) => Date.now() < coolUntil.get(button.dataset.cools);
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-cools]");
  if (!button) return;
  if (isCooling(button)) return event.stopPropagation();
  coolUntil.set(button.dataset.cools, Date.now() + COOLING_MS);
  setTimeout(showCooling, COOLING_MS + 10);
}, { capture: true });

// A disabled button would lose the focus.
function showCooling() {
  for (const button of document.querySelectorAll("[data-cools]")) {
    button.ariaDisabled = isCooling(button) ? "true" : null;
  }
}
document.body.addEventListener("live-update", showCooling);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  // Signing in again in another tab changes the token, so it is read anew each time.
  detail.formData.delete("csrfmiddlewaretoken");
  detail.headers["X-CSRFToken"] = csrfToken();
  const request = detail.path + new URLSearchParams(detail.formData);
  if (!unanswered.has(request)) unanswered.set(request, newKey());
  detail.headers["Idempotency-Key"] = unanswered.get(request);
});

document.addEventListener("htmx:beforeRequest", (event) => {
  const { xhr, elt, requestConfig } = event.detail;
  if (document.querySelector("[data-read-only]")) return event.preventDefault();
  if ("quiet" in elt.dataset) return;
  if (elt.busy) return event.preventDefault();
  elt.busy = true;
  elt.querySelector(".unsent")?.remove();
  // A live update may take the sender off the page before the reply comes, and htmx's own events
  // would then never reach the document.
  xhr.addEventListener("loadend", () => {
    elt.busy = false;
    finish(xhr, elt, requestConfig);
  });
});

function finish(xhr, sender, { verb, headers }) {
  if (xhr.status >= 200 && xhr.status < 500) {
    for (const [request, key] of unanswered) {
      if (key === headers["Idempotency-Key"]) unanswered.delete(request);
    }
  }
  // A refusal is shown at the foot of the page, which a dialog would cover.
  if (verb === "post" && sender.closest("[data-closes-on-send]")) dialog.close();
  if (xhr.status === 200) {
    if (verb === "post") succeeded(sender, xhr);
  } else if (xhr.status !== 422) {
    complain(sender, explanation(xhr));
  }
}

function succeeded(sender, xhr) {
  sender.dispatchEvent(new Event("sent"));
  if (xhr.getResponseHeader("HX-Redirect") || sender.closest("[data-stays-open]")) return;
  if (dialog.contains(sender)) dialog.close();
  else if (sender.dataset.then) location.assign(sender.dataset.then);
}

function explanation(xhr) {
  if (xhr.status === 401) {
    return "You are signed out. Sign in from another tab, then try again here.";
  }
  const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
  if (xhr.status === 0 || xhr.status > 500) {
    const cause = page.querySelector("[data-problem]")?.textContent ?? "No reply from the server.";
    return `${cause} What you typed is kept, and it is safe to try again.`;
  }
  return (page.querySelector("[data-problem], p") ?? page.body).textContent.trim();
}
