// Shows the Rust that the engine was built from.

import { call } from "./api.js";
import { byId, make, messageOf } from "./dom.js";
import { scene } from "./scene.js";

/** @type {Record<string, string>} */
export const source = await call("source").catch((error) => {
  byId("loading").textContent = messageOf(error);
  throw error;
});

const TOKENS = /(\/\/.*|\b(?:fn|pub|let|if|else|loop|for|in|return|break|where|impl|mut|move|as|self|crate)\b|\b[A-Z]\w*)/;

/** @param {string} token @param {number} index @returns {Node | string} */
function coloured(token, index) {
  const className = token.startsWith("//") ? "comment" : /^[A-Z]/.test(token) ? "type" : "keyword";
  return index % 2 === 0 ? token : make("span", { className }, token);
}

/** @type {WeakMap<HTMLElement, string>} */
const shown = new WeakMap();

/** @param {HTMLElement} host @param {string[]} functions @returns {void} */
export function showCode(host, ...functions) {
  const text = functions.join("\n\n");
  if (shown.get(host) === text) return;
  shown.set(host, text);
  const lines = text.split("\n").map((line) => {
    const kind = line.includes("remove_choice") ? "decision" : "";
    const depth = line.length - line.trimStart().length;
    const indent = make("span", { className: "indent" }, line.slice(0, depth));
    const shownLine = make("span", { className: `line ${kind}` }, indent, ...line.slice(depth).split(TOKENS).map(coloured));
    shownLine.style.setProperty("--depth", `${depth}`);
    return shownLine;
  });
  host.replaceChildren(...lines);
}

/** @param {HTMLElement} host @returns {void} */
export function showDecision(host) {
  showCode(host, source[scene.strategy] ?? `// Your line, worked out for every state that is queued.\n${scene.priority}`);
}
