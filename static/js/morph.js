// Making an element match fresh HTML by changing only what differs. Whatever is not replaced keeps
// its focus, scroll and animation.
//
// The page owns some things, which fresh HTML never changes: the attributes below, any element
// that a script added with `data-own`, and all that is inside an element with `data-local`.
import { choose } from "./elements.js";

const OWNED = /^(style|open|data-touched|data-watched|data-own-.*)$/;

// Two nodes with one key are the same thing. htmx reads an element's address only once, and a
// button without an id must not turn into another command under a finger.
function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const names = node.id ? ["id"] : ["hx-vals", "datetime", "value"];
  const values = [...names, "hx-get", "hx-post"].map((name) => node.getAttribute(name));
  return [node.nodeName, node.id || node.classList[0], ...values].join(" ");
}

const isOwn = (node) => node.nodeType === Node.ELEMENT_NODE && node.hasAttribute("data-own");

function morphAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OWNED.test(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !OWNED.test(name)) old.setAttribute(name, value);
  }
}

function morphChildren(old, fresh, added) {
  const unmatched = new Map();
  for (const child of old.childNodes) {
    if (isOwn(child)) continue;
    const key = keyOf(child);
    if (!unmatched.has(key)) unmatched.set(key, []);
    unmatched.get(key).push(child);
  }
  const wanted = [...fresh.childNodes].map((child) => {
    const match = unmatched.get(keyOf(child))?.shift();
    if (match) morphNode(match, child, added);
    else if (child.nodeType === Node.ELEMENT_NODE) added.push(child);
    return match ?? child;
  });
  for (const leftover of [...unmatched.values()].flat()) leftover.remove();
  arrange(old, wanted);
}

// Text is moved around the elements, since an element that is moved loses its state.
function arrange(parent, wanted) {
  let next = parent.firstChild;
  for (const node of wanted) {
    const stays = node.nodeType === Node.ELEMENT_NODE && node.parentNode === parent;
    while (next && (isOwn(next) || (stays && next.nodeType !== Node.ELEMENT_NODE))) {
      next = next.nextSibling;
    }
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function morphSelect(old, fresh, added) {
  const chosen = old.value;
  const suggested = (fresh.querySelector("[selected]") ?? fresh.options[0])?.value;
  morphChildren(old, fresh, added);
  old.value = suggested;
  if ("touched" in old.dataset) choose(old, chosen);
}

function morphNode(old, fresh, added) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
  } else if (!old.matches("[data-local], time")) {
    morphAttributes(old, fresh);
    if (old.matches("select")) morphSelect(old, fresh, added);
    else morphChildren(old, fresh, added);
  }
}

// Tells htmx and the other scripts of an element that is new to the page.
export function introduce(added) {
  htmx.process(added);
  htmx.trigger(added, "htmx:load");
}

// A field is replaced along with its parent, and what was chosen in it must outlive that.
function carryOver({ id, value, checked }) {
  const twin = document.getElementById(id);
  choose(twin, value);
  if (twin && checked !== undefined) twin.checked = checked;
}

export function morph(old, fresh) {
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const haven = focused?.parentElement.closest("[tabindex]");
  const touched = [...old.querySelectorAll("[id][data-touched]")];
  const added = [];
  morphNode(old, fresh, added);
  touched.filter((field) => !field.isConnected).forEach(carryOver);
  added.forEach(introduce);
  if (!focused || focused === document.activeElement) return;
  const twin = focused.isConnected ? focused : document.getElementById(focused.id);
  (twin ?? haven ?? document.getElementById("main")).focus({ preventScroll: true });
}
