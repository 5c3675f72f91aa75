// Where a puzzle's board and goal come from: a size, a shuffle, a name or the keyboard.

import { call, latest } from "./api.js";
import { Asked } from "./asked.js";
import { byId, find, make, messageOf, onSubmit, radios, showText } from "./dom.js";
import { edit } from "./history.js";
import { change, onChange, scene } from "./scene.js";
import { blankLast, boardText } from "./tiles.js";

/** @typedef {{ goals: Record<string, number[]>, unsolvable: string | null }} About */
/** @typedef {{ tiles: number[], width: number }} Board */

const goalName = find("#goal-name", HTMLSelectElement);
const depth = find("#shuffle-depth", HTMLSelectElement);
const [boardField, goalField] = ["#board-text", "#goal-text"].map((id) => find(id, HTMLInputElement));
const showSide = radios("side", (side) => latest(() => resize(Number(side)))());

/** @returns {Board & { goal: number[] }} */
export const position = () => ({ tiles: scene.tiles, width: scene.columns, goal: scene.goal });

/** @type {Asked<About>} */
export const about = new Asked("about-board", position, () => change());

/** The goal as it is, or on a board of another size the one of the same name. @param {Board} board @returns {Promise<number[]>} */
async function goalFor(board) {
  if (board.width === scene.columns && board.tiles.length === scene.tiles.length) return scene.goal;
  const name = goalName.value;
  /** @type {About} */
  const { goals } = await call("about-board", board);
  return goals[name] ?? goals["blank-last"];
}

/** @param {number[]} goal @param {number} columns @returns {Promise<void>} */
async function shuffle(goal, columns) {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const tiles = await call("shuffle", { tiles: goal, width: columns, goal, depth: depth.value, seed });
  edit({ tiles, columns, goal, puzzleStep: null });
}

/** @param {number} columns @returns {Promise<void>} */
const resize = async (columns) => shuffle(await goalFor({ tiles: blankLast(columns * columns), width: columns }), columns);

/** @param {HTMLInputElement} field @param {number[]} size of a flat list that is no square @returns {Promise<Board>} */
const read = (field, size) => call("read-board", { text: field.value, size }).catch((error) => {
  throw new Error(`The ${field === boardField ? "board" : "goal"}: ${messageOf(error)}`);
});

/** @returns {Promise<void>} */
async function takeTyped() {
  const board = await read(boardField, [scene.columns, scene.tiles.length / scene.columns]);
  const { tiles, width } = board;
  const isGoalTyped = goalField.value.trim() !== "" && goalField.value !== goalField.defaultValue;
  const goal = isGoalTyped ? await read(goalField, [width, tiles.length / width]) : { tiles: await goalFor(board), width };
  if (goal.width !== width || goal.tiles.length !== tiles.length) throw new Error("The board and the goal differ in size.");
  edit({ tiles, columns: width, goal: goal.tiles, puzzleStep: null });
  find("#puzzle-entry", HTMLFormElement).reset();
  byId("puzzle-verdict").scrollIntoView({ block: "nearest" });
}

onChange(() => {
  if (scene.tab !== "puzzle") return;
  const { tiles, columns, goal } = scene;
  showSide(tiles.length === columns * columns ? columns : "");
  showText(boardField, boardText(tiles, columns));
  showText(goalField, boardText(goal, columns));
  byId("goal").style.setProperty("--columns", `${columns}`);
  byId("goal").replaceChildren(...goal.map((tile) => make("span", {}, tile ? `${tile}` : "")));
  if (!about.reply) return about.failure ? undefined : about.ask();
  const { goals } = about.reply;
  const names = [goalName.value, "blank-last", ...Object.keys(goals)];
  goalName.value = names.find((name) => `${goals[name]}` === `${goal}`) ?? "";
});

goalName.addEventListener("change", latest(async () => {
  const name = goalName.value;
  /** @type {About} */
  const { goals } = await call("about-board", position());
  edit({ goal: goals[name], puzzleStep: null });
}));
byId("shuffle").addEventListener("click", latest(() => shuffle(scene.goal, scene.columns)));
onSubmit("puzzle-entry", latest(async () => {
  byId("puzzle-complaint").textContent = await takeTyped().then(() => "", messageOf);
}));
