import { byId } from "./dom.js";
import { clearProblem } from "./messages.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const panelOf = (tab) => tab.getAttribute("aria-controls");

export function showTab(panel) {
  for (const tab of tabs) {
    const selected = panelOf(tab) === panel;
    tab.ariaSelected = selected;
    tab.tabIndex = selected ? 0 : -1;
    byId(panelOf(tab)).hidden = !selected;
  }
  clearProblem();
}

export function setUpTabs() {
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => showTab(panelOf(tab)));
    tab.addEventListener("keydown", (event) => {
      const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (target === undefined) return;
      event.preventDefault();
      const next = tabs.at(target % tabs.length);
      next.focus();
      next.click();
    });
  });
  showTab(panelOf(tabs[0]));
}
