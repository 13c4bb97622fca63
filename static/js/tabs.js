// The table's tabs. Every pane is on the page, so a switch only changes which shows, and the address.
import { element } from "./elements.js";
import { connect } from "./live.js";

const { body } = document;
const tabs = [...document.querySelectorAll(".rail [data-tab]")];
const hasOwnAddresses = !document.querySelector("[data-read-only]");
const FOLLOW_THE_CHOICE = ["call", "glance", "board", "actions"];

export function showTab(name, { remember = true } = {}) {
  if (name === body.dataset.tab) return;
  body.dataset.tab = name;
  for (const tab of tabs) {
    tab.ariaCurrent = tab.dataset.tab === name ? "page" : null;
    if (tab.ariaCurrent && remember && hasOwnAddresses) {
      history.pushState(null, "", tab.pathname + location.search);
    }
  }
  body.dispatchEvent(new Event("tab-shown"));
}

// Whose orders are open, or which fight is on the map.
function chooseOnTheBoard(id) {
  for (const name of FOLLOW_THE_CHOICE) {
    document.getElementById(`panel-${name}`).dataset.panel = `${name}:${id}`;
  }
  const query = new URLSearchParams(location.search);
  query.set("orders", id);
  history.replaceState(null, "", `?${query}`);
  connect();
}

// Beside a map, Control's squad and Run share one column.
function jumpTo(name) {
  if (!document.querySelector(".jumps")?.offsetParent) return;
  const pane = document.querySelector(`.side [data-pane="${name}"]`);
  pane?.scrollIntoView({ block: "start" });
  pane?.focus({ preventScroll: true });
}

function followLink(event) {
  const jump = event.target.closest("[data-jumps-to]");
  if (jump) return jumpTo(jump.dataset.jumpsTo);
  const link = event.target.closest("a[data-tab], a[data-chooses]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const { tab, chooses } = link.dataset;
  // An earlier Scene's page has no board, so the link to it is really followed.
  if (tab === "map" && document.querySelector("main.past")) return;
  event.preventDefault();
  if (tab) showTab(tab);
  if (chooses && hasOwnAddresses) chooseOnTheBoard(chooses);
  if (tabs.includes(link)) jumpTo(tab);
  else document.getElementById("dock").focus({ preventScroll: true });
}

function showUnread() {
  const count = document.querySelector(".threads .count");
  const story = tabs.find((tab) => tab.dataset.tab === "story");
  story.querySelector(".count")?.remove();
  if (count) story.append(element("b", { className: "count", textContent: count.textContent }));
}

if (body.matches(".at-the-table")) {
  document.addEventListener("click", followLink);
  addEventListener("popstate", () => {
    const tab = tabs.find(({ pathname }) => pathname === location.pathname);
    if (tab) showTab(tab.dataset.tab, { remember: false });
  });
  showUnread();
  body.addEventListener("live-update", showUnread);
  body.addEventListener("read-on", showUnread);
}
