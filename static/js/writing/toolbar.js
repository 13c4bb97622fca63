// Bold, italic and dice, as the marks that one could also type.

// Unlike setting the value, this can be undone with Ctrl+Z.
export function insert(text, words) {
  text.focus();
  document.execCommand("insertText", false, words);
}

function wrap(text, mark) {
  const picked = text.value.slice(text.selectionStart, text.selectionEnd);
  // A mark does not count with a space on its inner side.
  const [, before, words, after] = picked.match(/^(\s*)(.*?)(\s*)$/s);
  const start = text.selectionStart + before.length + mark.length;
  insert(text, before + mark + words + mark + after);
  text.setSelectionRange(start, start + words.length);
}

export function insertAsWord(text, words) {
  const before = text.value.slice(0, text.selectionStart);
  insert(text, /\S$/.test(before) ? ` ${words}` : words);
}

export function useToolbar(composer) {
  const { text } = composer.elements;
  composer.addEventListener("click", ({ target }) => {
    const { wraps, inserts, mentions } = target.closest("button")?.dataset ?? {};
    if (wraps) wrap(text, wraps);
    if (inserts) insertAsWord(text, inserts);
    if (mentions !== undefined) insertAsWord(text, "@");
  });
  // A tap on a tool must not close a phone's keyboard.
  composer.addEventListener("mousedown", (event) => {
    const isTool = event.target.closest("button.tool, #completions button");
    if (isTool && document.activeElement === text) event.preventDefault();
  });
  text.addEventListener("keydown", (event) => {
    const mark = (event.ctrlKey || event.metaKey) && !event.shiftKey &&
      { b: "**", i: "*" }[event.key];
    if (!mark) return;
    event.preventDefault();
    wrap(text, mark);
  });
}
