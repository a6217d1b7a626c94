// The list of findings beside the text.

import { choiceButtons, findingCard } from "./cards.js";
import { byId, element } from "./dom.js";
import { count } from "./messages.js";
import { highlight, markOf } from "./underlines.js";

const CARDS_SHOWN = 100;
const list = byId("suggestions");

function item(found, title, choices) {
  const point = () => highlight(found);
  const reveal = (event) =>
    event.target.closest("button") || markOf(found).scrollIntoView({ block: "center" });
  const card = findingCard(found, title, choiceButtons(found, choices));
  const node = element("li", { onpointerenter: point, onclick: reveal }, card);
  node.addEventListener("focusin", point);
  return node;
}

function summary({ text, findings }, settled) {
  if (findings.length) return count(findings.length, "suggestion");
  if (!text.trim()) return "Suggestions";
  return settled ? "No suggestions" : "Checking…";
}

/** `settled` says that the findings belong to this very text. */
export function drawSummary(draft, settled) {
  const { text, findings } = draft;
  byId("write").ariaBusy = !settled;
  byId("summary").textContent = summary(draft, settled);
  byId("bulk").hidden = !findings.length;
  byId("welcome").hidden = Boolean(text.trim());
  byId("all-clear").hidden = !text.trim() || !settled || findings.length > 0;
}

export function drawSuggestions({ findings }, rules, choices) {
  const focused = [...list.children].findIndex((node) => node.contains(document.activeElement));
  const shown = findings.slice(0, CARDS_SHOWN);
  list.replaceChildren(...shown.map((found) => item(found, rules[found.code].title, choices)));
  byId("more").hidden = shown.length === findings.length;
  byId("more").textContent = `${findings.length - shown.length} more are underlined in the text.`;

  // A keyboard user stays at the same place in the list.
  if (focused >= 0) {
    const next = list.children[Math.min(focused, shown.length - 1)];
    (next?.querySelector("button") ?? byId("summary")).focus();
  }
}
