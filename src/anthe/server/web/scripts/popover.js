// The card that opens under an underlined word.

import { byId } from "./dom.js";
import { highlight, markOf } from "./underlines.js";

const MARGIN_PX = 8;
const popover = byId("popover");

export function openPopover(found, card) {
  popover.replaceChildren(card);
  popover.hidden = false;
  const frame = popover.parentElement.getBoundingClientRect();
  const lastLine = [...markOf(found).getClientRects()].at(-1);
  const farthest = frame.width - popover.offsetWidth - MARGIN_PX;
  popover.style.left = `${Math.min(lastLine.left - frame.left, farthest)}px`;
  popover.style.top = `${lastLine.bottom - frame.top + MARGIN_PX}px`;
  highlight(found);
  markOf(found).scrollIntoView({ block: "nearest" });
}

export function closePopover() {
  if (popover.contains(document.activeElement)) byId("text").focus({ preventScroll: true });
  popover.hidden = true;
  highlight(null);
}

export const focusPopover = () => popover.querySelector("button").focus();

document.addEventListener("keydown", (event) => event.key === "Escape" && closePopover());
document.addEventListener("pointerdown", (event) => popover.contains(event.target) || closePopover());
