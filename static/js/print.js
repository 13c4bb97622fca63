// A sheet prints on one page, however much is written on it.

const page = document.documentElement;
const PAGE_HEIGHT_PX = 970; // Letter, the shorter of the two common papers, less its margins.

addEventListener("beforeprint", () => {
  const sheet = document.querySelector(".sheet");
  if (!sheet) return;
  page.classList.add("printing");
  sheet.querySelector("#untrained")?.setAttribute("open", "");
  for (let fit = 1; fit > 0.3; fit -= 0.05) {
    page.style.setProperty("--fit", fit);
    if (sheet.getBoundingClientRect().height <= PAGE_HEIGHT_PX) break;
  }
});

addEventListener("afterprint", () => page.classList.remove("printing"));
