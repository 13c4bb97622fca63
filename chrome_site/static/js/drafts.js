// A draft is kept in this tab at every keystroke, and on the server a moment later.
import { post } from "./requests.js";

const SAVE_AFTER_MS = 800;
const RETRY_MS = 5000;

export function keptDraft({ url, key, saved, read, write, report }) {
  let { version } = saved;
  let timer, saving;
  let dirty = false;

  async function save() {
    if (saving || !dirty) return;
    const sent = read();
    saving = true;
    try {
      const stored = await (await post(url, { version, text: sent.text, ...sent.choices })).json();
      version = stored.version;
      dirty = JSON.stringify(read()) !== JSON.stringify(sent);
      // Another device had saved something else, and the server has kept both.
      if (stored.text !== sent.text) write({ ...stored, text: dirty ? `${read().text}\n\n${stored.text}` : stored.text });
      if (dirty) changed();
      else sessionStorage.removeItem(key);
      report(dirty || !stored.text ? "" : "Draft saved");
    } catch {
      report("Draft kept in this tab only");
      timer = setTimeout(save, RETRY_MS);
    }
    saving = false;
  }

  function changed() {
    dirty = true;
    sessionStorage.setItem(key, JSON.stringify({ ...read(), version }));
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
  }

  const unsaved = JSON.parse(sessionStorage.getItem(key));
  write(unsaved ?? saved);
  if (unsaved) {
    version = unsaved.version;
    changed();
  }
  document.addEventListener("visibilitychange", follow);
  addEventListener("focus", follow);
  return { changed, save };
}
