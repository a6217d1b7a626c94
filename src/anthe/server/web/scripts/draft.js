// A draft is a text, its open findings and those dismissed. Each function returns a new one.

export const EMPTY = { text: "", caret: 0, findings: [], dismissed: [] };

/** Keep the findings that an edit did not touch, at their new places. */
function shifted(findings, start, end, growth) {
  return findings
    .filter((found) => found.end <= start || found.start >= end)
    .map((found) =>
      found.start < end ? found : { ...found, start: found.start + growth, end: found.end + growth },
    );
}

function replace(draft, start, end, inserted) {
  const growth = inserted.length - (end - start);
  return {
    text: draft.text.slice(0, start) + inserted + draft.text.slice(end),
    caret: start + inserted.length,
    findings: shifted(draft.findings, start, end, growth),
    dismissed: shifted(draft.dismissed, start, end, growth),
  };
}

/** The user typed, cut or pasted. The caret shows where, if repeated letters leave a doubt. */
export function retyped(draft, text, caret) {
  const shorter = Math.min(draft.text.length, text.length);
  const longestTail = Math.min(shorter, text.length - caret);
  let head = 0;
  let tail = 0;
  while (tail < longestTail && draft.text.at(-1 - tail) === text.at(-1 - tail)) tail++;
  while (head < shorter - tail && draft.text[head] === text[head]) head++;
  return replace(draft, head, draft.text.length - tail, text.slice(head, text.length - tail));
}

const identity = (found) => `${found.start} ${found.original}`;

const appearance = (findings) =>
  JSON.stringify(findings.map((found) => [identity(found), found.level, found.message, found.replacements]));

/** The very same draft, if the check found nothing new. */
export function checked(draft, findings) {
  const dismissed = new Set(draft.dismissed.map(identity));
  const open = findings.filter((found) => !dismissed.has(identity(found)));
  return appearance(open) === appearance(draft.findings) ? draft : { ...draft, findings: open };
}

export const accepted = (draft, found, replacement) =>
  replace(draft, found.start, found.end, replacement);

/** Take the best replacement of each finding, last first, so that the earlier offsets hold. */
export function acceptedAll(draft, findings) {
  let next = draft;
  let limit = Infinity;
  for (const found of findings.toReversed()) {
    if (found.end > limit) continue;
    next = accepted(next, found, found.replacements[0]);
    limit = found.start;
  }
  return next;
}

export function dismissed(draft, findings) {
  const gone = new Set(findings);
  return {
    ...draft,
    findings: draft.findings.filter((found) => !gone.has(found)),
    dismissed: draft.dismissed.concat(findings),
  };
}
