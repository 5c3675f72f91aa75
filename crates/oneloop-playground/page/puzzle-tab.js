// The puzzle tab: slide tiles by hand, or follow the engine's moves.

import { Asked } from "./asked.js";
import { chooser } from "./chooser.js";
import { showDecision } from "./code.js";
import { ARROWS, byId, find, make, number } from "./dom.js";
import { edit } from "./history.js";
import { Moves } from "./moves.js";
import { about, position } from "./puzzle-entry.js";
import { resultRow, resultsTable, verdict } from "./results.js";
import { change, chosen, onChange, runOf, scene, STRATEGIES } from "./scene.js";
import { movable, sliding, swapped } from "./tiles.js";

/** @typedef {import("./api.js").Run<number[]>} Run */

const board = byId("board");
const arranging = find("#arrange", HTMLInputElement);
const complain = chooser("puzzle-chooser");
/** @type {Moves<number[], number>} */
const moves = new Moves("puzzle", {
  after: (tiles, tile) => swapped(tiles, tile, 0),
  words: (tiles, tile) => `tile ${tile} ${movable(tiles, scene.columns).get(tile)}`,
}, draw);
/** @type {Asked<import("./api.js").Runs<number[]>>} */
const five = new Asked("puzzle", () => ({ ...position(), chosen: chosen() }), show);
/** @type {Asked<Run>} */
const full = new Asked("full-solver", position, show);

/** The tile that was pressed first, while arranging. @type {number | undefined} */
let picked;

/** @param {number | undefined} tile @returns {void} */
function slide(tile) {
  if (tile === undefined || !movable(moves.board, scene.columns).has(tile)) return;
  const tiles = swapped(moves.board, tile, 0);
  if (!moves.follow(tiles)) edit({ tiles, puzzleStep: null });
}

/** @param {number} tile @returns {void} */
function arrange(tile) {
  const other = picked;
  picked = other === undefined ? tile : undefined;
  if (other === undefined || other === tile) draw();
  else edit({ tiles: swapped(moves.board, tile, other), puzzleStep: null });
}

/** @param {number} tile @returns {HTMLButtonElement} */
function tileButton(tile) {
  const onclick = () => (arranging.checked ? arrange(tile) : slide(tile));
  return tile === 0 ? make("button", { onclick, className: "blank", ariaLabel: "The blank" }) : make("button", { onclick }, `${tile}`);
}

/** @returns {void} */
function draw() {
  const [tiles, { columns, goal }] = [moves.board, scene];
  if (board.children.length !== tiles.length) board.replaceChildren(...tiles.map((_, tile) => tileButton(tile)));
  board.style.setProperty("--columns", `${columns}`);
  board.style.setProperty("--rows", `${tiles.length / columns}`);
  board.querySelectorAll("button").forEach((button, tile) => {
    const place = tiles.indexOf(tile);
    button.style.setProperty("--column", `${place % columns}`);
    button.style.setProperty("--row", `${Math.floor(place / columns)}`);
    button.classList.toggle("home", tile > 0 && goal[place] === tile);
    button.classList.toggle("next", tile === (arranging.checked ? picked : moves.next));
    button.hidden = tile === 0 && !arranging.checked;
  });
}

/** @param {Run} run @returns {string} */
const found = (run) => `${number(run.steps)} moves. ${verdict(run)}`;

/** The chosen strategy's answer or, if that gave up, the full solver's. @returns {{ run?: Run, words: string }} */
function answer() {
  const unsolvable = about.reply?.unsolvable;
  if (unsolvable) return { words: `This board cannot be solved. ${unsolvable}` };
  if (`${scene.tiles}` === `${scene.goal}`) return { words: "Every tile is home." };
  if (scene.puzzleStep === null) return { words: "Slide the tiles yourself, or press Solve." };
  if (!five.reply) return { words: five.failure ?? "Searching…" };
  const run = runOf(five.reply, scene.strategy);
  if (!run) return { words: "" };
  if (run.status === "solved") return { run, words: found(run) };
  const gaveUp = `${STRATEGIES[scene.strategy]} gave up after ${number(run.expanded)} expansions.`;
  if (!full.reply) return { words: `${gaveUp} ${full.failure ?? "The full solver is at work…"}` };
  const words = full.reply.status === "solved" ? found(full.reply) : full.reply.note;
  return { run: full.reply, words: `${gaveUp} The full solver: ${words}` };
}

/** @returns {void} */
function show() {
  const [{ run, words }, runs] = [answer(), scene.puzzleStep === null ? undefined : five.reply];
  const isFull = run !== undefined && run === full.reply;
  const table = runs && resultsTable(runs, isFull ? "" : scene.strategy);
  if (full.reply) table?.tBodies[0].append(resultRow("Full solver", full.reply, isFull));
  byId("puzzle-results").replaceChildren(table ?? "");
  byId("puzzle-verdict").textContent = words;
  complain(runs?.complaint ?? null);
  moves.load(scene.tiles, run?.detail ?? []);
}

onChange(() => {
  if (scene.tab !== "puzzle" || scene.puzzleStep === null) moves.player.pause();
  if (scene.tab !== "puzzle") return;
  showDecision(byId("puzzle-decision"));
  show();
  if (scene.puzzleStep === null) return;
  five.ask();
  full.ask();
});

byId("solve").addEventListener("click", () => {
  arranging.checked = false;
  moves.player.pause();
  change({ puzzleStep: 0 });
  byId("puzzle-verdict").scrollIntoView({ block: "nearest" });
});
arranging.addEventListener("change", () => {
  picked = undefined;
  draw();
});
board.addEventListener("keydown", (event) => {
  const way = ARROWS[event.key];
  if (!way) return;
  event.preventDefault();
  slide(sliding(moves.board, scene.columns, way));
});
