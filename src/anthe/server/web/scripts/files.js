// The "Fix a file" tab. A file may be dropped anywhere on the page.

import * as api from "./api.js";
import { findingCard } from "./cards.js";
import { byId, element, fill } from "./dom.js";
import { announce, count, showProblem } from "./messages.js";
import { showTab } from "./tabs.js";

const result = byId("file-result");
let lastFile;
let downloadUrl;
let pendingFix = new AbortController();

function downloadLink(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  URL.revokeObjectURL(downloadUrl);
  downloadUrl = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  const download = name.replace(/(\.[^.]*)?$/, ".fixed$1");
  return element("a", { className: "button primary", href: downloadUrl, download }, `Download ${download}`);
}

function findingList(title, findings) {
  if (!findings.length) return [];
  const place = (found) => (found.paragraph ? `Paragraph ${found.paragraph}` : `Line ${found.line}`);
  const items = findings.map((found) => element("li", {}, findingCard(found, place(found))));
  return [element("h3", {}, title), fill(element("ol", { className: "cards" }), items)];
}

function showResult(name, { content, applied, left }) {
  const outcome = applied.length ? count(applied.length, "correction") : "nothing changed";
  const summary = `${name}: ${outcome}${left.length ? `, ${left.length} left to review` : ""}`;
  const link = applied.length > 0 && downloadLink(name, content);
  result.replaceChildren(
    element("div", { className: "heading" }, element("h2", {}, summary), link),
    ...findingList("Corrected", applied),
    ...findingList("Left for you to review", left),
  );
  announce(summary);
  if (link) link.focus();
}

async function fix(file) {
  if (!file) return;
  lastFile = file;
  pendingFix.abort();
  pendingFix = new AbortController();
  const { signal } = pendingFix;
  showTab("files");
  result.replaceChildren(element("p", { className: "note" }, `Checking ${file.name}…`));
  announce(result.textContent);
  try {
    const level = byId("fix-likely").checked ? "likely" : "certain";
    showResult(file.name, await api.fixFile(file, level, signal));
  } catch (error) {
    if (signal.aborted) return;
    result.replaceChildren();
    showProblem(error.message);
  }
}

function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  byId("drop-zone").classList.toggle("ready", event.type === "dragover");
  if (event.type !== "drop") return;
  const { files } = event.dataTransfer;
  if (files.length > 1) showProblem("Drop one file at a time.");
  else fix(files[0]);
}

export function setUpFiles() {
  const input = byId("file");
  byId("choose-file").onclick = () => input.click();
  byId("fix-likely").onchange = () => fix(lastFile);
  input.onchange = () => {
    fix(input.files[0]);
    input.value = ""; // or choosing the same file again would do nothing
  };
  for (const type of ["dragover", "dragleave", "drop"]) document.addEventListener(type, onDrag);
}
