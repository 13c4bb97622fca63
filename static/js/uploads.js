// A file takes as long as its link needs. It is given up only when it stops moving.
import { element } from "./elements.js";

const STALLED_MS = 60000;
const ASK_EVERY_MS = 500;

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  if (![...elt.querySelectorAll("[type=file]")].some((input) => input.files.length)) return;
  const line = element("p", {
    className: "row uploading",
    role: "status",
  });
  const bar = element("progress", { ariaLabel: "Upload" });
  const words = element("span", { textContent: "Sending…" });
  line.append(bar, words);
  elt.querySelector(".submit").before(line);

  let stalling;
  const moved = () => {
    clearTimeout(stalling);
    stalling = setTimeout(() => xhr.abort(), STALLED_MS);
  };
  xhr.timeout = 0;
  moved();
  xhr.upload.addEventListener("progress", ({ loaded, total }) => {
    moved();
    bar.value = loaded / total;
    words.textContent = loaded < total
      ? `${Math.floor((100 * loaded) / total)}%`
      : "Sent. One moment…";
  });
  // A form whose file takes the server long names a route that says how far it has got.
  const askHowFar = async () => {
    const reply = await fetch(elt.dataset.progress).then((response) => response.json()).catch(() =>
      null
    );
    if (!line.isConnected) return;
    if (reply) moved();
    if (reply?.percent != null) {
      bar.value = reply.percent / 100;
      words.textContent = `Importing: ${reply.percent}%`;
    }
    setTimeout(askHowFar, ASK_EVERY_MS);
  };
  if (elt.dataset.progress) xhr.upload.addEventListener("load", askHowFar);
  xhr.addEventListener("loadend", () => {
    clearTimeout(stalling);
    line.remove();
  });
});
