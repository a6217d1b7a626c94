// The Write tab: keeps the draft, has it checked, and redraws what shows it.

import * as api from "./api.js";
import { choiceButtons, findingCard, ruleDetails } from "./cards.js";
import { byId } from "./dom.js";
import * as drafts from "./draft.js";
import { DRAFT } from "./examples.js";
import { History } from "./history.js";
import { announce, clearProblem, count, showProblem } from "./messages.js";
import { closePopover, focusPopover, openPopover } from "./popover.js";
import { drawSuggestions, drawSummary } from "./suggestions.js";
import { drawUnderlines, findingAt } from "./underlines.js";

const TYPING_DELAY_MS = 300;
const textarea = byId("text");
const history = new History(drafts.EMPTY);
let rules = {};
let pendingCheck = new AbortController();

const choices = {
  accept: (found, replacement) => apply(drafts.accepted(history.present, found, replacement), "Accepted."),
  dismiss: (found) => apply(drafts.dismissed(history.present, [found]), "Dismissed."),
};

function draw() {
  const draft = history.present;
  if (textarea.value !== draft.text) {
    textarea.value = draft.text;
    textarea.setSelectionRange(draft.caret, draft.caret);
  }
  closePopover();
  drawUnderlines(draft);
  drawSuggestions(draft, rules, choices);
  byId("undo").ariaDisabled = !history.canUndo;
  byId("redo").ariaDisabled = !history.canRedo;
  byId("word-count").textContent = count(draft.text.match(/\S+/g)?.length ?? 0, "word");
}

async function check(signal, news) {
  try {
    rules = await api.getRules();
    const findings = await api.check(history.present.text, byId("level").value, signal);
    if (signal.aborted) return;
    const before = history.present;
    history.present = drafts.checked(before, findings);
    if (history.present !== before) draw(); // redrawing would close a card that is being read
    drawSummary(history.present, true);
    clearProblem();
    announce(`${news} ${count(history.present.findings.length, "suggestion")}.`);
  } catch (error) {
    if (signal.aborted) return;
    showProblem(error.message);
    byId("summary").textContent = "Not checked";
    byId("write").ariaBusy = false;
  }
}

/** Show the present draft and check it. An answer about an older one is never used. */
function refresh(news = "", delay = 0) {
  pendingCheck.abort();
  pendingCheck = new AbortController();
  const { signal } = pendingCheck;
  draw();
  drawSummary(history.present, false);
  setTimeout(() => signal.aborted || check(signal, news), delay);
}

function apply(draft, news) {
  history.record(draft);
  refresh(news);
}

function onInput({ inputType }) {
  const typing = /^(insertText|insertCompositionText|deleteContent)/.test(inputType);
  history.record(drafts.retyped(history.present, textarea.value, textarea.selectionEnd), { typing });
  refresh("", TYPING_DELAY_MS);
}

function undo() {
  history.undo();
  refresh("Undone.");
}

function redo() {
  history.redo();
  refresh("Redone.");
}

function acceptAll() {
  const { findings } = history.present;
  const fixable = findings.filter((found) => found.fixable);
  const left = fixable.length < findings.length ? " The rest need your own decision." : "";
  apply(drafts.acceptedAll(history.present, fixable), `Accepted ${fixable.length}.${left}`);
  byId("summary").focus();
}

function dismissAll() {
  apply(drafts.dismissed(history.present, history.present.findings), "Dismissed all.");
  byId("summary").focus();
}

function explain(found) {
  const rule = rules[found.code];
  openPopover(found, findingCard(found, rule.title, ruleDetails(rule), choiceButtons(found, choices)));
}

function explainNext() {
  const { findings } = history.present;
  const found = findings.find(({ end }) => end > textarea.selectionEnd) ?? findings[0];
  if (!found) return;
  textarea.setSelectionRange(found.end, found.end);
  explain(found);
  focusPopover();
}

async function copy() {
  const button = byId("copy");
  if (!navigator.clipboard) {
    // Browsers give a page the clipboard only on localhost and over HTTPS.
    textarea.select();
    showProblem("This browser keeps the clipboard from the page. The text is selected for you to copy.");
    return;
  }
  await navigator.clipboard.writeText(history.present.text);
  announce("Copied.");
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy text"), 1500);
}

function shortcutOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (key === "F8") return explainNext;
  if (altKey || !(ctrlKey || metaKey)) return undefined;
  return { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
}

function intercept(event, action) {
  if (!action) return;
  event.preventDefault();
  action();
}

export function setUpWriting() {
  textarea.addEventListener("input", onInput);
  textarea.addEventListener("beforeinput", (event) =>
    intercept(event, { historyUndo: undo, historyRedo: redo }[event.inputType]),
  );
  textarea.addEventListener("click", ({ clientX, clientY }) => {
    const found = findingAt(clientX, clientY);
    if (found) explain(found);
  });
  byId("write").addEventListener("keydown", (event) => intercept(event, shortcutOf(event)));
  byId("level").onchange = () => refresh();
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  byId("copy").onclick = () => copy().catch((error) => showProblem(error.message));
  byId("accept-all").onclick = acceptAll;
  byId("dismiss-all").onclick = dismissAll;
  byId("example").onclick = () => {
    apply({ ...drafts.EMPTY, text: DRAFT }, "");
    textarea.focus();
  };
  // The text is kept nowhere else.
  window.addEventListener("beforeunload", (event) => textarea.value.trim() && event.preventDefault());
  history.present = { ...drafts.EMPTY, text: textarea.value };
  refresh();
}
