// The Notices page says whether this device gets pushes, or why it cannot.
import { complain } from "../notice.js";
import { obstacle, subscribe, thisDevice } from "./subscription.js";

const button = document.getElementById("subscribe");
const show = (selector) => document.querySelector(selector)?.removeAttribute("hidden");

button.addEventListener(
  "click",
  () => subscribe().then(() => location.reload(), ({ message }) => complain(button, message)),
);

const device = obstacle() ? undefined : await thisDevice();
show(device ? `[data-device="${device}"]` : `[data-when="${obstacle() || "off"}"]`);
