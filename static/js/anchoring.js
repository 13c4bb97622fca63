// Holding what the reader is looking at still, while the page changes around it.
// A browser's own scroll anchoring is off (base.css): Safari has none, and the others lose hold
// when their element is replaced.
const ANCHORS = "main [id]:not(svg *)";

// The table's panes each scroll by themselves. Any other page scrolls as a whole.
function scrollers() {
  const panes = [document.scrollingElement, ...document.querySelectorAll("main [data-scrolls]")];
  return panes.filter((pane) => pane.scrollTop > 0);
}

function frameOf(scroller) {
  if (scroller === document.scrollingElement) return { top: 0, bottom: innerHeight };
  return scroller.getBoundingClientRect();
}

// The anchors in sight, best first: where the reader is typing, then the middle of the screen, and
// of two there the inner one. The others are for when a swap removes that.
function anchorsIn(scroller) {
  const frame = frameOf(scroller);
  const middle = (frame.top + frame.bottom) / 2;
  const typing = document.activeElement.closest("textarea, input");
  const found = [];
  for (const anchor of scroller.querySelectorAll(ANCHORS)) {
    const { top, bottom, height } = anchor.getBoundingClientRect();
    if (!height || bottom <= frame.top || top >= frame.bottom) continue;
    const distance = anchor.contains(typing) ? -1 : Math.max(top - middle, middle - bottom, 0);
    found.push({ id: anchor.id, offset: top - frame.top, distance, height });
  }
  return found.sort((one, other) => one.distance - other.distance || one.height - other.height);
}

// Call it before a change, and what it returns after.
export function holdStill() {
  const held = scrollers().map((scroller) => [scroller, anchorsIn(scroller)]);
  return () => {
    for (const [scroller, anchors] of held) {
      const anchor = anchors.find(({ id }) => document.getElementById(id)?.offsetHeight);
      if (!anchor) continue;
      const offset = document.getElementById(anchor.id).getBoundingClientRect().top -
        frameOf(scroller).top;
      if (Math.abs(offset - anchor.offset) >= 1) scroller.scrollTop += offset - anchor.offset;
    }
  };
}

// The reply to a request, such as a page of earlier entries, can change a height too.
let release;
document.addEventListener("htmx:beforeSwap", () => (release = holdStill()));
document.addEventListener("htmx:afterSwap", () => {
  release?.();
  release = undefined;
});
