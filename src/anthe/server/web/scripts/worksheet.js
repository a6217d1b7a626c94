// The printed form of an exercise, and its key.

import { byId, element, fill } from "./dom.js";
import { NO_ARTICLE, alsoNatural, shown, weave } from "./exercise.js";

const keyEntry = (blank) =>
  element("li", {}, element("b", {}, shown(blank.answer)), ` ${blank.words}. ${blank.explanation} ${alsoNatural(blank)}`);

export function drawWorksheet(exercise) {
  const line = (_, number) => element("span", { className: "blank" }, element("sup", {}, `${number}`), "______");
  const key = fill(element("ol", {}), exercise.blanks.map(keyEntry));
  byId("worksheet").replaceChildren(
    element("h2", {}, "Articles: a, an, the, or nothing?"),
    element("p", {}, `Name: ${"_".repeat(32)} Date: ${"_".repeat(14)}`),
    element("p", {}, `Write a, an or the in each gap, or ${NO_ARTICLE} where no article belongs.`),
    fill(element("p", { className: "passage" }), weave(exercise, line)),
    element("section", { className: "key" }, element("h2", {}, "Key"), key),
  );
}
