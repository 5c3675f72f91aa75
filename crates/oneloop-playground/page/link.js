// A scene as the fragment of a URL. Every later version of the page must still read version 1.

import { MUD, OPEN, WALL } from "./presets.js";
import { firstScene, STRATEGIES, TABS } from "./scene.js";

/** @typedef {import("./scene.js").Scene} Scene */

const VERSION = "1";
const MAX_CELLS = 256 * 256;
const LETTERS = new Map([[WALL, "w"], [OPEN, "o"], [MUD, "m"]]);

/** Runs such as `12o.3w.2m.1c7`: a count, then open, wall, mud or a cost. @param {number[]} cells @returns {string} */
function packed(cells) {
  const runs = [];
  for (let first = 0, end = 1; first < cells.length; first = end++) {
    while (cells[end] === cells[first]) end++;
    runs.push(`${end - first}${LETTERS.get(cells[first]) ?? `c${cells[first]}`}`);
  }
  return runs.join(".");
}

/** @param {boolean} holds @param {string} part @returns {asserts holds} */
function need(holds, part) {
  if (!holds) throw new Error(`This link is damaged or cut short: its ${part} cannot be read.`);
}

/** @param {string} text @param {number} length @returns {number[]} */
function unpacked(text, length) {
  /** @type {number[]} */
  const cells = [];
  for (const run of text.split(".")) {
    const [, count, letter, cost] = /^(\d+)(?:([wom])|c(\d{1,7}))$/.exec(run) ?? [];
    need(cells.length + Number(count) <= length, "map");
    const cell = [...LETTERS].find(([, known]) => known === letter)?.[0] ?? Number(cost);
    for (let left = Number(count); left > 0; left--) cells.push(cell);
  }
  need(cells.length === length, "map");
  return cells;
}

/** @param {Scene} scene @returns {string} */
export function toFragment({ tab, strategy, priority, terrain, tiles, places }) {
  const { width, height, cells, start, goal, mud, moves } = terrain;
  const fields = {
    v: VERSION, tab, strategy, priority, tiles: tiles.join("."), places: places.join("."),
    size: `${width}.${height}`, ends: `${start}.${goal}`, mud: `${mud}`, moves: `${moves}`, cells: packed(cells),
  };
  return `#${new URLSearchParams(fields)}`;
}

/** @param {string} fragment @returns {Scene} */
export function fromFragment(fragment) {
  if (fragment.length <= 1) return firstScene();
  const fields = new URLSearchParams(fragment.slice(1));
  need(fields.has("v"), "version");
  if (fields.get("v") !== VERSION) throw new Error("This link is from a later release of oneloop.");
  /** @param {string} name @returns {string} */
  const text = (name) => fields.get(name) ?? "";
  /** @param {string} name @returns {number[]} */
  const integers = (name) => {
    need(/^(\d{1,9}(\.\d{1,9})*)?$/.test(text(name)), name);
    return text(name).split(".").filter(Boolean).map(Number);
  };

  const [tab, strategy, priority] = ["tab", "strategy", "priority"].map(text);
  const [[width, height], [start, goal], [mud], [moves], tiles, places] =
    ["size", "ends", "mud", "moves", "tiles", "places"].map(integers);
  need(TABS.includes(tab), "tab");
  need(Object.hasOwn(STRATEGIES, strategy), "strategy");
  need(width * height > 0 && width * height <= MAX_CELLS, "size");
  const cells = unpacked(text("cells"), width * height);
  need([start, goal].every((end) => end < cells.length && cells[end] !== WALL), "ends");
  need(mud >= 1 && mud <= 20 && [4, 8].includes(moves), "rules");
  need([9, 16].includes(tiles.length) && tiles.every((_, tile) => tiles.includes(tile)), "board");
  need(places.length <= 2, "places");
  return { tab, strategy, priority, terrain: { width, height, cells, start, goal, mud, moves }, tiles, places };
}
