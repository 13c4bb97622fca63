// The tab's title and icon say when the game waits on its reader, with a sound if they want one.
import { setting } from "./settings.js";

const ASK_EVERY_MS = 5000;
const ASK_FOR_MS = 3 * 3600 * 1000;
const NOTES = [660, 990];

const { awaited, campaign, callingIcon } = document.getElementById("live").dataset;
const icon = document.querySelector("link[rel=icon]");
const quiet = { title: document.title, icon: icon.href };
const sounds = setting("turn-sound");
let calling = onThePage();
let asking, audio;

function onThePage() {
  return document.querySelector("[data-calls]")?.dataset.calls ?? "";
}

function chime() {
  audio ??= new AudioContext();
  NOTES.forEach((frequency, place) => {
    const start = audio.currentTime + place * 0.14;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  });
}

const offerPush = () => import("./push/offer.js").then((offer) => offer.offerPush());

function show(words) {
  if (words && !calling && sounds.checked) chime();
  if (calling && !words && !document.hidden) offerPush();
  calling = words;
  document.title = words ? `● ${words} · ${quiet.title}` : quiet.title;
  icon.href = words ? callingIcon : quiet.icon;
}

// A hidden tab has given up its stream, so it asks instead, for as long as an evening lasts.
function followVisibility() {
  clearInterval(asking);
  if (!document.hidden) return clearNotifications();
  const since = Date.now();
  asking = setInterval(async () => {
    if (Date.now() - since > ASK_FOR_MS) clearInterval(asking);
    const reply = await fetch(awaited).then((sent) => sent.json()).catch(() => null);
    if (reply && document.hidden) show(reply.calls);
  }, ASK_EVERY_MS);
}

async function clearNotifications() {
  const worker = await navigator.serviceWorker?.getRegistration();
  for (const shown of await worker?.getNotifications?.() ?? []) {
    if (shown.tag.startsWith(campaign)) shown.close();
  }
}

show(calling);
followVisibility();
document.addEventListener("visibilitychange", followVisibility);
document.body.addEventListener("live-update", () => show(onThePage()));
document.getElementById("composer")?.addEventListener("sent", offerPush);
sounds.addEventListener("change", () => sounds.checked && chime());
