// Text that the server does not have yet. It stays on this device until its writer signs out.

const PREFIX = "unsent:";
const { person } = document.documentElement.dataset;
const mine = `${PREFIX}${person}:`;

const stored = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));

export const recall = (name) => JSON.parse(localStorage.getItem(mine + name));
export const forget = (name) => localStorage.removeItem(mine + name);
export const keptNames = () =>
  stored().filter((key) => key.startsWith(mine)).map((key) => key.slice(mine.length));

// False if the device has no room for it.
export function keep(name, value) {
  try {
    localStorage.setItem(mine + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// A session that runs out is no signing out, so the text waits for whoever signs in next.
if (person) { for (const key of stored()) if (!key.startsWith(mine)) localStorage.removeItem(key); }

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[action$='/logout/']")) return;
  if (
    keptNames().length &&
    !confirm("This device holds text that you have not sent. Sign out, and throw it away?")
  ) return event.preventDefault();
  for (const key of stored()) localStorage.removeItem(key);
});
