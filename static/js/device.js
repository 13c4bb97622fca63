// Text that the server does not have yet. It stays on this device until its writer signs out.

const PREFIX = "unsent:";
const { person } = document.documentElement.dataset;
const mine = `${PREFIX}${person}:`;

const LAST_DRAFT = "last-draft";

// The reply to signing out sets this, as does deleting the account. The next page takes it.
export const hasSignedOut = /(^|; )signed-out=/.test(document.cookie);
if (hasSignedOut) document.cookie = "signed-out=; path=/; max-age=0";

const stored = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
const read = (key) => JSON.parse(localStorage.getItem(key));

export const recall = (name) => read(mine + name);
export const forget = (name) => localStorage.removeItem(mine + name);
export const keptNames = () =>
  stored().filter((key) => key.startsWith(mine)).map((key) => key.slice(mine.length));

// False if the device has no room for it.
function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const keep = (name, value) => write(mine + name, value);

// A copy of a draft that the server has, so that it can be gone on with offline.
export const keepCopy = (name, draft) => write(LAST_DRAFT, { key: mine + name, draft });

// For the offline page, which is nobody's. The device only ever holds one person's text.
export function keptTexts() {
  const copy = read(LAST_DRAFT);
  const kept = new Map(copy ? [[copy.key, copy.draft]] : []);
  for (const key of stored()) kept.set(key, { ...kept.get(key), ...read(key) });
  return [...kept].filter(([, value]) => "text" in value).map(([key, value]) => (
    { ...value, change: (text) => write(key, { ...value, text }) }
  ));
}

function clearAllBut(isKept) {
  for (const key of stored()) if (!isKept(key)) localStorage.removeItem(key);
  if (!isKept(read(LAST_DRAFT)?.key ?? "")) localStorage.removeItem(LAST_DRAFT);
}

// A session that runs out is no signing out, so the text waits for whoever signs in next.
if (person) clearAllBut((key) => key.startsWith(mine));
if (hasSignedOut) clearAllBut(() => false);

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[action$='/logout/']")) return;
  const warning = "This device holds text that you have not sent. Sign out, and throw it away?";
  if (keptNames().length && !confirm(warning)) event.preventDefault();
  else clearAllBut(() => false);
});
