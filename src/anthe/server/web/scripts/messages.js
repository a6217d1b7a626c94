// What the page tells its user, on the screen and through a screen reader.

import { byId } from "./dom.js";

export const count = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export function announce(message) {
  byId("announcer").textContent = message;
}

export function showProblem(message) {
  Object.assign(byId("problem"), { textContent: message, hidden: !message });
}

export const clearProblem = () => showProblem("");
