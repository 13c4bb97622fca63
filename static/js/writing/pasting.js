// Text pasted from a word processor keeps its italics and bold, as Markdown.
import { insert } from "./toolbar.js";

const BLOCKS = "p, div, h1, h2, h3, h4, h5, h6, blockquote, ul, ol, table";

// The page's security policy reports any style in HTML, even HTML that is only read.
function read(html) {
  const unstyled = html
    .replace(/<(style|script)\b.*?<\/\1>/gis, "")
    .replace(/<[a-z][^<>]*>/gi, (tag) => tag.replace(/\sstyle=/gi, " data-style="));
  return new DOMParser().parseFromString(unstyled, "text/html").body;
}

// A style outweighs a tag: one editor wraps all that is copied in a <b> of normal weight.
function emphasisOf(part, { bold, italic }) {
  const style = part.dataset.style ?? "";
  const weight = style.match(/(?:^|[;\s])font-weight:\s*(\w+)/)?.[1];
  const slant = style.match(/(?:^|[;\s])font-style:\s*(\w+)/)?.[1];
  return {
    bold: weight ? weight.startsWith("bold") || weight >= 600 : bold || part.matches("b, strong"),
    italic: slant ? slant !== "normal" : italic || part.matches("i, em"),
  };
}

function* runsIn(node, emphasis) {
  if (node.nodeType === Node.TEXT_NODE) {
    const mark = "*".repeat(2 * emphasis.bold + emphasis.italic);
    yield { mark, words: node.data.replace(/\s+/g, " ") };
  } else if (node.nodeType === Node.ELEMENT_NODE) {
    const gap = node.matches(BLOCKS) && !node.closest("li") ? "\n\n" : "";
    const opening = { BR: "\n", LI: "\n- ", TR: "\n", TD: " " }[node.tagName] ?? gap;
    if (opening) yield { mark: "", words: opening };
    for (const child of node.childNodes) yield* runsIn(child, emphasisOf(node, emphasis));
    if (gap) yield { mark: "", words: gap };
  }
}

// Nothing, if it has no emphasis: the browser's own plain text is then the better copy.
function asMarkdown(html) {
  const runs = [];
  for (const run of runsIn(read(html), { bold: false, italic: false })) {
    if (runs.at(-1)?.mark === run.mark) runs.at(-1).words += run.words;
    else runs.push(run);
  }
  if (!runs.some(({ mark, words }) => mark && words.trim())) return "";
  return runs
    .map(({ mark, words }) => words.replace(/\S(.*\S)?/s, (inner) => mark + inner + mark))
    .join("")
    .replace(/ *\n */g, "\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

export function keepPastedEmphasis(text) {
  text.addEventListener("paste", (event) => {
    const markdown = asMarkdown(event.clipboardData.getData("text/html"));
    if (!markdown) return;
    event.preventDefault();
    insert(text, markdown);
  });
}
