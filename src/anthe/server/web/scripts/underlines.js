// The copy of the text, behind the textarea, on which findings are marked.

import { byId, element, fill } from "./dom.js";

let marks = new Map();

export function drawUnderlines({ text, findings }) {
  const pieces = [];
  let offset = 0;
  marks = new Map();
  for (const found of findings) {
    const start = Math.max(found.start, offset);
    const mark = element("mark", { className: found.level }, text.slice(start, found.end));
    pieces.push(text.slice(offset, start), mark);
    marks.set(found, mark);
    offset = Math.max(found.end, offset);
  }
  // Without one more line break, a final empty line would have no height.
  fill(byId("underlines"), [...pieces, `${text.slice(offset)}\n`]);
}

export const markOf = (found) => marks.get(found);

export function findingAt(x, y) {
  const under = document.elementsFromPoint(x, y);
  return [...marks.keys()].find((found) => under.includes(markOf(found)));
}

export function highlight(active) {
  for (const [found, mark] of marks) mark.classList.toggle("active", found === active);
}
