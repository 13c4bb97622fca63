// The page's event stream. It names the last revision seen, so that it always catches up.

import { holdStill } from "./anchoring.js";
import { showPing } from "./map/pointing.js";
import { updatePanels } from "./panels.js";
import { greet, notePresence } from "./presence.js";
import { updateLog } from "./story/log.js";
import { announce } from "./story/ticker.js";

const live = document.getElementById("live");
const offline = document.getElementById("offline");
const signedOut = document.getElementById("signed-out");
const SILENCE_MS = 60000;
const LONGEST_WAIT_MS = 5000;

let source, timer;
let failures = 0;

function address() {
  const query = new URLSearchParams({ after: live.dataset.revision });
  for (const panel of document.querySelectorAll("[data-panel]")) {
    query.append("panel", panel.dataset.panel);
  }
  const log = document.getElementById("log");
  if (log) query.set("log", log.dataset.thread);
  return `${live.dataset.stream}?${query}`;
}

function disconnect() {
  clearTimeout(timer);
  source?.close();
  delete live.dataset.connected;
}

export function connect() {
  disconnect();
  // Browsers allow six connections to a host, so a hidden tab gives its own up.
  if (document.hidden) return;
  source = new EventSource(address());
  source.onmessage = ({ data }) => receive(JSON.parse(data));
  source.onerror = ({ target }) => (target.readyState === EventSource.CLOSED ? askWhy() : retry());
  timer = setTimeout(retry, SILENCE_MS);
}

// An EventSource does not say with what status it was turned away. A proxy's 502 passes; a 404 does not.
async function askWhy() {
  const refused = source;
  const asking = new AbortController();
  const reply = await fetch(address(), { signal: asking.signal }).catch(() => null);
  asking.abort();
  if (source !== refused) return;
  if (reply?.status === 404) shutOut();
  else retry();
}

// Coming back to the tab connects again, which is enough after signing in from another.
function shutOut() {
  disconnect();
  offline.hidden = true;
  signedOut.hidden = false;
}

function retry() {
  disconnect();
  offline.hidden = ++failures < 2;
  timer = setTimeout(
    connect,
    Math.min(250 * 2 ** failures, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2),
  );
}

function apply(update) {
  const release = holdStill();
  const panels = updatePanels(update);
  release();
  const arrived = updateLog(update);
  announce(arrived, update.elsewhere);
  live.dataset.revision = update.revision;
  document.body.dispatchEvent(new CustomEvent("live-update", { detail: { panels } }));
}

function receive(update) {
  if (update.gone) return shutOut();
  failures = 0;
  offline.hidden = true;
  signedOut.hidden = true;
  if (update.restored) document.getElementById("restored").hidden = false;
  clearTimeout(timer);
  timer = setTimeout(retry, SILENCE_MS);
  if (update.presence) notePresence(update.presence);
  if (update.ping) showPing(update.ping);
  if (update.revision !== undefined) apply(update);
  if (!("connected" in live.dataset)) greet();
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
