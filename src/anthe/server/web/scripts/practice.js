// The Practice tab: the learner fills the blanks, and each answer is marked and explained.

import * as api from "./api.js";
import { byId, element, fill } from "./dom.js";
import { PASSAGE } from "./examples.js";
import { alsoNatural, shown, spoken, weave } from "./exercise.js";
import { announce, clearProblem, showProblem } from "./messages.js";
import { drawWorksheet } from "./worksheet.js";

const ARTICLES = ["a", "an", "the", ""];
const UNANSWERED = "?";
const VERDICTS = { right: "Right", natural: "Also natural", wrong: "Not quite" };
let blanks = [];

const menus = () => [...byId("passage").querySelectorAll("select")];

function blankMenu(blank, number) {
  const options = ARTICLES.map((value) => element("option", { value, ariaLabel: spoken(value) }, shown(value)));
  const menu = element(
    "select",
    { ariaLabel: `Gap ${number}, before “${blank.words}”` },
    element("option", { value: UNANSWERED, ariaLabel: "not answered" }),
    ...options,
  );
  return element("span", { className: "blank" }, element("sup", { ariaHidden: true }, `${number}`), menu);
}

function verdictOf(blank, given) {
  if (given === blank.answer) return "right";
  return blank.alternatives.includes(given) ? "natural" : "wrong";
}

function explanationCard(blank, given, number) {
  const verdict = verdictOf(blank, given);
  const choice = given === UNANSWERED ? "not answered" : `you chose ${spoken(given)}`;
  return element(
    "li",
    { className: `card ${verdict}` },
    element("p", { className: "label" }, `Gap ${number}: ${choice}`, element("span", { className: "verdict" }, VERDICTS[verdict])),
    element("p", { className: "change" }, "The author wrote: ", element("ins", {}, shown(blank.answer)), ` ${blank.words}`),
    element("p", {}, `${blank.explanation} ${alsoNatural(blank)}`),
  );
}

function showVerdict(menu, verdict = "") {
  menu.parentElement.className = `blank ${verdict}`;
  menu.ariaInvalid = verdict === "wrong";
}

function mark() {
  const given = menus().map((menu) => menu.value);
  const verdicts = blanks.map((blank, index) => verdictOf(blank, given[index]));
  menus().forEach((menu, index) => showVerdict(menu, verdicts[index]));
  fill(byId("explanations"), blanks.map((blank, index) => explanationCard(blank, given[index], index + 1)));
  byId("unmarked").hidden = true;
  byId("score").textContent = `${verdicts.filter((verdict) => verdict !== "wrong").length} of ${blanks.length} right`;
  byId("score").focus();
}

function showProgress() {
  const answered = menus().filter((menu) => menu.value !== UNANSWERED).length;
  byId("progress").textContent = `${answered} of ${blanks.length} answered`;
}

function showExercise(open) {
  byId("practice-setup").hidden = open;
  byId("exercise").hidden = !open;
  (open ? menus()[0] : byId("practice-text")).focus();
}

function start(exercise) {
  ({ blanks } = exercise);
  fill(byId("passage"), weave(exercise, blankMenu));
  drawWorksheet(exercise);
  byId("explanations").replaceChildren();
  byId("unmarked").hidden = false;
  byId("score").textContent = "Answers";
  showProgress();
  showExercise(true);
}

async function onSubmit(event) {
  event.preventDefault();
  clearProblem();
  announce("Preparing the exercise…");
  try {
    start(await api.makeExercise(byId("practice-text").value));
  } catch (error) {
    showProblem(error.message);
  }
}

export function setUpPractice() {
  byId("practice-setup").onsubmit = onSubmit;
  byId("practice-example").onclick = () => (byId("practice-text").value = PASSAGE);
  byId("new-exercise").onclick = () => showExercise(false);
  byId("print").onclick = () => window.print();
  byId("mark").onclick = mark;
  byId("explanations").tabIndex = 0; // it scrolls, and holds nothing else to focus
  byId("passage").onchange = ({ target }) => {
    showVerdict(target);
    showProgress();
  };
}
