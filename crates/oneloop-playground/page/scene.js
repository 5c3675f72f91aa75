// Everything that a link holds, and who hears when it changes.

import { BLOCKS, PRESETS } from "./presets.js";

/**
 * A cell is its place, counted row by row, and holds WALL, MUD or a cost.
 * @typedef {{ width: number, height: number, cells: number[], start: number, goal: number,
 *   mud: number, moves: number }} Terrain
 * @typedef {{ board: string, goal: string, rules: string }} Blocks
 * @typedef {number | number[] | string} Place a node's number, a point of the drawing, or what `--from` takes
 * @typedef {"gridStep" | "puzzleStep" | "blocksStep" | "roadsStep"} StepKey
 */
/**
 * A step of Infinity is the last, however many there are, and null is a puzzle not yet solved.
 * `graph` is the one that `places` and `view` belong to; links of version 1 do not say.
 * @typedef {{ tab: string, strategy: string, priority: string, terrain: Terrain,
 *   tiles: number[], columns: number, goal: number[], blocks: Blocks,
 *   places: Place[], graph: { fingerprint: string, name: string } | null, view: number[] }
 *   & Record<StepKey, number | null>} Scene
 */

export const TABS = ["grid", "puzzle", "blocks", "roads"];

/** The engine answers for the first five in this order. @type {Record<string, string>} */
export const STRATEGIES = {
  bfs: "Breadth-first",
  dfs: "Depth-first",
  dijkstra: "Cheapest-first (Dijkstra)",
  greedy: "Greedy",
  astar: "A*",
  own: "Your own",
};
export const FIVE = Object.keys(STRATEGIES).slice(0, 5);

/** @returns {Scene} */
export const firstScene = () => ({
  tab: "grid",
  strategy: "astar",
  priority: "cost + 2 * estimate",
  terrain: PRESETS["Mud and a pocket"](),
  tiles: [7, 2, 4, 5, 0, 6, 8, 3, 1],
  columns: 3,
  goal: [1, 2, 3, 4, 5, 6, 7, 8, 0],
  blocks: BLOCKS.Klotski,
  places: [],
  graph: null,
  view: [],
  gridStep: Infinity,
  puzzleStep: null,
  blocksStep: null,
  roadsStep: Infinity,
});

export const scene = firstScene();

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener @returns {void} */
export function onChange(listener) {
  listeners.push(listener);
}

/** @type {(() => void)[]} */
const keepers = [];

/** @param {() => void} keeper hears of what is only remembered, too @returns {void} */
export function onRemember(keeper) {
  keepers.push(keeper);
}

/** For a step or a view, which whoever changed it has drawn already. @param {Partial<Scene>} changes @returns {void} */
export function remember(changes) {
  Object.assign(scene, changes);
  for (const keeper of keepers) keeper();
}

/** @param {Partial<Scene>} changes @returns {void} */
export function change(changes = {}) {
  remember(changes);
  for (const listener of listeners) listener();
}

/** @returns {{ strategy: string, priority: string }} */
export const chosen = () => ({ strategy: scene.strategy, priority: scene.strategy === "own" ? scene.priority : "" });

/**
 * @template D
 * @param {import("./api.js").Runs<D>} runs
 * @param {string} strategy
 * @returns {import("./api.js").Run<D> | null}
 */
export const runOf = (runs, strategy) => runs.five[FIVE.indexOf(strategy)] ?? runs.own;
