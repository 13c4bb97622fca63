// This browser's subscription to pushes.
import { post } from "../requests.js";

const ADDRESS = "/notices/devices/";

const isApple = () =>
  /iPhone|iPad/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

// Why push cannot work here, if it cannot.
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if (isApple() && !navigator.standalone) return "uninstalled";
  if (!(navigator.serviceWorker && "PushManager" in globalThis)) return "unsupported";
  return Notification.permission === "denied" ? "blocked" : "";
}

const manager = async () => (await navigator.serviceWorker.ready).pushManager;
const askSite = async () => (await fetch(ADDRESS)).json();

// Its id among this person's devices, if it is one. The site never sends an endpoint back.
export async function thisDevice() {
  const subscription = await (await manager()).getSubscription();
  if (!subscription) return undefined;
  const hash = await crypto.subtle.digest(
    "SHA-256",
    new TextEncoder().encode(subscription.endpoint),
  );
  const hex = [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return (await askSite()).devices[hex];
}

// Call it straight from a tap, or Safari refuses to ask. It throws with words for the person.
export async function subscribe() {
  if (await Notification.requestPermission() !== "granted") {
    throw new Error("Notifications were not allowed, so push stays off.");
  }
  try {
    const pushes = await manager();
    // An old one may be dead, or made for the key of a site that has since been restored.
    await (await pushes.getSubscription())?.unsubscribe();
    const applicationServerKey = (await askSite()).key;
    const made = (await pushes.subscribe({ userVisibleOnly: true, applicationServerKey })).toJSON();
    await post(ADDRESS, { endpoint: made.endpoint, ...made.keys });
  } catch {
    throw new Error(
      "This browser could not sign up with its push service. Check that you are online, and not " +
        "in a private window.",
    );
  }
}
