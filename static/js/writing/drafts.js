// The composer's draft is kept on this device at every keystroke, and on the server a moment later.
import { forget, keep, keepCopy, keptNames, recall } from "../device.js";
import { post } from "../requests.js";

const SAVE_AFTER_MS = 800;
const RETRY_MS = 5000;

const send = async (url, { version, text, choices }, more) =>
  (await post(url, { version, text, ...choices, ...more })).json();

export function keptDraft({ url, saved, label, read, write, offer, report }) {
  let { version } = saved;
  let timer, saving;
  let dirty = false;

  const copy = () => keepCopy(url, { ...read(), version, label: label() });

  async function exchange(more) {
    const sent = read();
    try {
      const stored = await send(url, { ...sent, version }, more);
      dirty = JSON.stringify(read()) !== JSON.stringify(sent);
      // While more is being typed, another text is not written over it. The old version number
      // then has the server set that text aside.
      if (!dirty || stored.text === sent.text) version = stored.version;
      if (dirty) changed();
      else forget(url);
      if (!dirty && (stored.text !== sent.text || stored.choices.to !== sent.choices.to)) {
        write(stored);
      }
      copy();
      offer(stored.offers);
      report(dirty || !stored.text ? "" : "Draft saved");
    } catch {
      report(recall(url) ? "Draft kept on this device" : "Draft not saved");
      timer = setTimeout(save, RETRY_MS);
    }
  }

  async function save(more) {
    while (saving) await saving;
    if (!dirty && !more) return;
    saving = exchange(more);
    await saving;
    saving = undefined;
  }

  function changed() {
    dirty = true;
    keep(url, { ...read(), version });
    report("");
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_AFTER_MS);
  }

  async function follow() {
    if (document.hidden) return save();
    const stored = await fetch(url).then((reply) => reply.json()).catch(() => null);
    if (!stored || dirty || saving || stored.version < version) return;
    version = stored.version;
    if (stored.text !== read().text) write(stored);
    copy();
    offer(stored.offers);
  }

  // What was written offline in another thread goes to the server too, since its Scene may be over.
  async function sendOtherThreads() {
    const others = keptNames().filter((name) =>
      name !== url && name.split("?")[0] === url.split("?")[0]
    );
    for (const other of others) {
      await send(other, recall(other)).then(() => forget(other), () => {});
    }
    if (others.length) follow();
  }

  const unsaved = recall(url);
  write(unsaved ?? saved);
  offer(saved.offers);
  if (unsaved) {
    version = unsaved.version;
    changed();
  }
  copy();
  sendOtherThreads();
  document.addEventListener("visibilitychange", follow);
  addEventListener("focus", follow);
  return { changed, save, settle: (how, id) => save({ [how]: id }) };
}
