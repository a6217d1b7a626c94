// How a finding is shown: in the list, in the popover and in a file's report.

import { element } from "./dom.js";

const unseen = (text) => element("span", { className: "unseen" }, text);

export function findingCard(found, label, ...extras) {
  const change = element(
    "p",
    { className: "change" },
    unseen("Change "),
    element("del", {}, found.original),
    element("span", { ariaHidden: true }, " → "),
    unseen(" to "),
    element("ins", {}, found.replacements[0]),
  );
  return element(
    "div",
    { className: `card ${found.level}` },
    element("p", { className: "label" }, label, element("span", { className: "verdict" }, found.level)),
    change,
    element("p", {}, found.message),
    ...extras,
  );
}

export function choiceButtons(found, { accept, dismiss }) {
  const choices = found.replacements.map((replacement, rank) =>
    element(
      "button",
      {
        className: rank ? "" : "primary",
        ariaLabel: `${rank ? "Use" : "Accept"} “${replacement}”: ${found.message}`,
        onclick: () => accept(found, replacement),
      },
      rank ? `Use “${replacement}”` : "Accept",
    ),
  );
  const refusal = element(
    "button",
    { className: "quiet", ariaLabel: `Dismiss, and keep “${found.original}”`, onclick: () => dismiss(found) },
    "Dismiss",
  );
  return element("div", { className: "actions" }, ...choices, refusal);
}

export const ruleDetails = (rule) =>
  element("details", {}, element("summary", {}, "The rule"), element("p", {}, rule.explanation));
