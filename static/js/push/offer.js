// Push is offered once on a device, just as its player has done their bit and starts to wait.
import { element } from "../elements.js";
import { complain } from "../notice.js";
import { obstacle, subscribe, thisDevice } from "./subscription.js";

const offer = document.getElementById("push-offer");
const OFFERED = "offered-push";

export async function offerPush() {
  const why = obstacle();
  if (localStorage.getItem(OFFERED) || (why && why !== "uninstalled")) return;
  localStorage.setItem(OFFERED, "yes");
  if (!why && await thisDevice()) return;
  const how = element("a", {
    className: "button small go",
    href: "/notices/#push",
    textContent: "How",
  });
  if (why) offer.querySelector(".go").replaceWith(how);
  offer.hidden = false;
}

offer.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  offer.hidden = true;
  if (target.matches(".go")) subscribe().catch(({ message }) => complain(offer, message));
});
