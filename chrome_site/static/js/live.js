// The page's event stream. It names the last revision seen, so that it always catches up.

import { applyUpdate } from "./swaps.js";

const live = document.getElementById("live");
const offline = document.getElementById("offline");
const SILENCE_MS = 60000;
const LONGEST_WAIT_MS = 5000;

let source, timer;
let failures = 0;

function address() {
  const query = new URLSearchParams({ after: live.dataset.revision });
  for (const panel of document.querySelectorAll("[data-panel]")) query.append("panel", panel.dataset.panel);
  const log = document.getElementById("log");
  if (log) query.set("log", log.dataset.thread);
  return `${live.dataset.stream}?${query}`;
}

function disconnect() {
  clearTimeout(timer);
  source?.close();
  delete live.dataset.connected;
}

function connect() {
  disconnect();
  // Browsers allow six connections to a host, so a hidden tab gives its own up.
  if (document.hidden) return;
  source = new EventSource(address());
  source.onmessage = ({ data }) => receive(JSON.parse(data));
  source.onerror = retry;
  timer = setTimeout(retry, SILENCE_MS);
}

function retry() {
  disconnect();
  offline.hidden = ++failures < 2;
  timer = setTimeout(connect, Math.min(250 * 2 ** failures, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2));
}

function receive(update) {
  if (update.gone) {
    disconnect();
    offline.textContent = "You were signed out, or are no longer in this campaign.";
    offline.hidden = false;
    return;
  }
  failures = 0;
  offline.hidden = true;
  clearTimeout(timer);
  timer = setTimeout(retry, SILENCE_MS);
  applyUpdate(update);
  live.dataset.revision = update.revision ?? live.dataset.revision;
  live.dataset.connected = "";
}

if (live) {
  connect();
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", retry);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", (event) => event.persisted && connect());
}
