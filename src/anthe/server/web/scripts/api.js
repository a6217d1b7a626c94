// The server's JSON API. A failure throws an Error whose message is fit to show.

async function request(route, options) {
  let response;
  try {
    response = await fetch(`api/v1/${route}`, options);
  } catch {
    throw new Error("Cannot reach anthe. Is “anthe serve” still running?");
  }
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function post(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return request(route, { method: "POST", headers, body: JSON.stringify(body), signal });
}

/** The API counts code points, and JavaScript counts UTF-16 units. */
function inUtf16(findings, text) {
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  return findings.map((found) => ({ ...found, start: offsets[found.start], end: offsets[found.end] }));
}

export async function check(text, level, signal) {
  const { findings } = await post("check", { text, level: level || null }, signal);
  return inUtf16(findings, text);
}

export function fixFile(file, level, signal) {
  const query = new URLSearchParams({ name: file.name, level });
  return request(`fix-file?${query}`, { method: "POST", body: file, signal });
}

export const makeExercise = (text) => post("practice", { text });

let rules;

/** Each code's title and explanation. */
export async function getRules() {
  rules ??= await request("rules");
  return rules;
}
