// Putting a picture into a page's text: by a button, or by pasting one.

import { element } from "../elements.js";
import { csrfToken } from "../requests.js";
import { insertAsWord } from "./toolbar.js";

async function upload(field, file, status) {
  const body = new FormData();
  body.set("picture", file);
  status.textContent = "Sending the picture…";
  const headers = { "X-CSRFToken": csrfToken() };
  const response = await fetch(field.dataset.takesPictures, { method: "POST", body, headers })
    .catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (reply?.markup) insertAsWord(field, reply.markup);
  const fault = response?.status === 413 ? "That picture is too large." : "It was not sent.";
  status.textContent = reply?.markup ? "" : reply?.error ?? fault;
}

function equip(field) {
  if (field.parentElement.querySelector(".adding-picture")) return;
  const chooser = element("input", { type: "file", accept: "image/*,.heic,.heif", hidden: true });
  const button = element("button", { type: "button", className: "link" });
  const status = element("span", { role: "status" });
  const line = element("p", { className: "row adding-picture" });
  button.textContent = "Put in a picture";
  line.append(button, chooser, status);
  field.parentElement.append(line);
  button.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files[0]) upload(field, chooser.files[0], status);
    chooser.value = "";
  });
  field.addEventListener("paste", (event) => {
    const [file] = event.clipboardData.files;
    if (!file || event.clipboardData.getData("text/plain")) return;
    event.preventDefault();
    upload(field, file, status);
  });
}

const equipAll = (part) => part.querySelectorAll("[data-takes-pictures]").forEach(equip);
equipAll(document);
document.addEventListener("htmx:load", ({ target }) => equipAll(target));
