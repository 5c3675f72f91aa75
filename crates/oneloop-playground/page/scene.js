// Everything that a link holds, and who hears when it changes.

import { PRESETS } from "./presets.js";

/**
 * A cell is its place, counted row by row, and holds WALL, MUD or a cost.
 * @typedef {{ width: number, height: number, cells: number[], start: number, goal: number,
 *   mud: number, moves: number }} Terrain
 * @typedef {{ tab: string, strategy: string, priority: string, terrain: Terrain, tiles: number[],
 *   places: number[] }} Scene
 */

export const TABS = ["grid", "puzzle", "roads"];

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
  places: [],
});

export const scene = firstScene();

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener @returns {void} */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {Partial<Scene>} changes @returns {void} */
export function change(changes = {}) {
  Object.assign(scene, changes);
  for (const listener of listeners) listener();
}

/** @param {Partial<Terrain>} changes @returns {void} */
export const changeTerrain = (changes) => change({ terrain: { ...scene.terrain, ...changes } });

/** @returns {{ strategy: string, priority: string }} */
export const chosen = () => ({ strategy: scene.strategy, priority: scene.priority });

/**
 * @template D
 * @param {import("./api.js").Runs<D>} runs
 * @param {string} strategy
 * @returns {import("./api.js").Run<D> | null}
 */
export const runOf = (runs, strategy) => runs.five[FIVE.indexOf(strategy)] ?? runs.own;
