// The page's side of the service worker, and of an upgrade that happens while it is open.
import { hasSignedOut } from "./device.js";

const { build } = document.documentElement.dataset;

async function install() {
  const worker = await navigator.serviceWorker.register("/sw.js");
  if (!hasSignedOut) return;
  localStorage.removeItem("offered-push");
  for (const shown of await worker.getNotifications?.() ?? []) shown.close();
  await (await worker.pushManager?.getSubscription())?.unsubscribe();
}

// There is none over plain HTTP, and a private window may refuse it. The site works without.
if (navigator.serviceWorker) addEventListener("load", () => install().catch(() => {}));

// The composer's draft outlives a reload. Other fields may not, so their writer is asked instead.
export function noteBuild(served) {
  if (!served || !build || served === build) return;
  const typed = [...document.querySelectorAll("form:not(#composer) [data-touched]")];
  if (document.querySelector("dialog[open]") || typed.some((field) => field.offsetParent)) {
    document.getElementById("upgraded").hidden = false;
  } else location.reload();
}
