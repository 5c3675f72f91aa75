// Undo and redo. Each tab has a history of its own.

import { byId, fill, find } from "./dom.js";
import { change, onChange, scene, TABS } from "./scene.js";

/** @typedef {Partial<import("./scene.js").Scene>} Changes */
/** @typedef {{ changes: Changes, gesture?: symbol }} Entry the changes that reverse an edit */

const MOST_ENTRIES = 100;
/** What all tabs share goes with the one on which it is changed. @type {Record<string, string | undefined>} */
const TAB_OF = {
  terrain: "grid", gridStep: "grid",
  tiles: "puzzle", columns: "puzzle", goal: "puzzle", puzzleStep: "puzzle",
  blocks: "blocks", blocksStep: "blocks",
  places: "roads", graph: "roads", view: "roads", roadsStep: "roads",
};

const histories = Object.fromEntries(TABS.map((tab) => [tab, /** @type {Record<"undo" | "redo", Entry[]>} */ ({ undo: [], redo: [] })]));

/** @param {Changes} changes @returns {Changes} what they would replace */
const replacedBy = (changes) => Object.fromEntries(Object.entries(scene).filter(([key]) => key in changes));

/**
 * A change to the reader's work, which can be undone. Of a whole scene, each tab undoes its own part.
 * @param {Changes} changes
 * @param {symbol} [gesture] edits in a row with the same one are undone together
 * @returns {void}
 */
export function edit(changes, gesture) {
  const open = changes.tab ?? scene.tab;
  for (const [tab, { undo, redo }] of Object.entries(histories)) {
    const part = Object.fromEntries(Object.entries(changes).filter(([key]) => (TAB_OF[key] ?? open) === tab));
    const before = replacedBy(part);
    const isSame = Object.entries(before).every(([key, value]) => JSON.stringify(value) === JSON.stringify(part[key]));
    if (isSame && tab !== open) continue;
    if (!gesture || undo.at(-1)?.gesture !== gesture) undo.push({ changes: before, gesture });
    if (undo.length > MOST_ENTRIES) undo.shift();
    redo.length = 0;
  }
  change(changes);
}

/** @param {Partial<import("./scene.js").Terrain>} changes @param {symbol} [gesture] @returns {void} */
export const editTerrain = (changes, gesture) => edit({ terrain: { ...scene.terrain, ...changes } }, gesture);

/** @param {"undo" | "redo"} way @returns {void} */
function go(way) {
  const history = histories[scene.tab];
  const entry = history[way].pop();
  if (!entry) return;
  history[way === "undo" ? "redo" : "undo"].push({ changes: replacedBy(entry.changes) });
  change({ ...entry.changes, tab: scene.tab });
}

for (const tab of TABS) {
  const host = byId(`${tab}-history`);
  fill(host, "history");
  for (const way of /** @type {const} */ (["undo", "redo"])) {
    const button = find(`.${way}`, HTMLButtonElement, host);
    button.addEventListener("click", () => go(way));
    onChange(() => button.setAttribute("aria-disabled", String(histories[tab][way].length === 0)));
  }
}

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input[type=text], textarea");
  const key = event.key?.toLowerCase();
  if (isTyping || !(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  go(key === "y" || event.shiftKey ? "redo" : "undo");
});
