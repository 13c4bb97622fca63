// A checkbox with `data-setting` is remembered on this device.

for (const box of document.querySelectorAll("[data-setting]")) {
  const key = `setting:${box.dataset.setting}`;
  box.checked = JSON.parse(localStorage.getItem(key)) ?? box.defaultChecked;
  box.addEventListener("change", () => localStorage.setItem(key, box.checked));
}

export const setting = (name) => document.querySelector(`[data-setting="${name}"]`);
