// Who is here and who is writing. Each page says so of itself, and forgets those who fall silent.
import { element } from "./elements.js";
import { post } from "./requests.js";
import { setting } from "./settings.js";

const HEARTBEAT_MS = 60000;
const WRITING_MS = 6000;
const IDLE_MS = 10 * 60000;
const SLACK = 1.5;

const address = document.getElementById("live")?.dataset.presence;
const me = Number(document.documentElement.dataset.person);
const shows = setting("shows-presence");
const others = new Map();
let wroteAt = 0;
let answering;

// A tab keeps its name through a reload, so that the last page's farewell need not have arrived.
const page = (sessionStorage.page ??= crypto.getRandomValues(new Uint32Array(2)).join("-"));
let touchedAt = Date.now();

function say(state, more = {}) {
  if (address) post(address, { state, ...more }, { keepalive: true }).catch(() => {});
}

// Whoever is looking gets no push. A screen that was left on with nobody at it is not looked at.
function sayIfLooking(state, more = {}) {
  const looking = Date.now() - touchedAt < IDLE_MS ? { page } : {};
  say(shows?.checked ? state : "unseen", { ...looking, ...more });
}

const here = () => document.hidden || sayIfLooking("here");

// Someone who keeps their presence to themselves still asks who else is here.
export function greet() {
  sayIfLooking("here", { asks: "yes" });
}

export function sayWriting(isWriting) {
  if (!shows.checked) return;
  const saidSo = Date.now() - wroteAt < WRITING_MS;
  if (isWriting === saidSo) return;
  wroteAt = isWriting ? Date.now() : 0;
  say(isWriting ? "writing" : "here");
}

function show() {
  const faces = document.getElementById("present");
  if (!faces) return;
  const age = ({ at }) => Date.now() - at;
  const present = [...others.values()].filter((other) => age(other) < HEARTBEAT_MS * SLACK);
  const names = present.map(({ name }) => name).join();
  if (faces.dataset.names !== names) {
    faces.dataset.names = names;
    faces.replaceChildren(...present.map(({ name, face }) => {
      const words = `${name} is here`;
      return element("img", { className: "face", src: face, alt: words, title: words });
    }));
  }
  const writers = present
    .filter((other) => other.state === "writing" && age(other) < WRITING_MS * SLACK)
    .map(({ name }) => name);
  document.getElementById("writers").textContent = writers.length
    ? `${writers.join(", ")} ${writers.length > 1 ? "are" : "is"} writing…`
    : "";
}

export function notePresence(other) {
  if (other.asks && other.person !== me && shows?.checked) {
    clearTimeout(answering);
    answering = setTimeout(here, Math.random() * 1000);
  }
  if (other.state === "unseen" || other.person === me) return;
  if (other.state === "gone") others.delete(other.person);
  else others.set(other.person, { ...other, at: Date.now() });
  show();
}

if (shows) {
  setInterval(here, HEARTBEAT_MS);
  setInterval(show, 2000);
  shows.addEventListener("change", () => say(shows.checked ? "here" : "gone"));
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) sayIfLooking("gone", { left: "yes" });
    else touchedAt = Date.now();
  });
  addEventListener("pagehide", () => document.hidden || sayIfLooking("gone", { left: "yes" }));
  for (const sign of ["pointermove", "pointerdown", "keydown", "wheel"]) {
    addEventListener(sign, () => (touchedAt = Date.now()), { passive: true });
  }
}
