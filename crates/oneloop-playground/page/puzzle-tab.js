// The puzzle tab: slide tiles by hand, or watch the engine's moves.

import { call, latest } from "./api.js";
import { chooser } from "./chooser.js";
import { showDecision } from "./code.js";
import { ARROWS, byId, make, mayAnimate, number, radios } from "./dom.js";
import { Player } from "./player.js";
import { resultsTable, verdict } from "./results.js";
import { change, chosen, onChange, runOf, scene } from "./scene.js";

/** Few enough on 4 × 4 that A* stays within the playground's limit. @type {Record<number, number>} */
const SHUFFLES = { 3: 200, 4: 34 };

const board = byId("board");
const complain = chooser("puzzle-chooser");
const showSide = radios("side", (side) => shuffle(Number(side)));
const player = new Player("puzzle-player", draw, (length) => Math.max(4, length / 60));

/** The tiles to slide from the scene's board. @type {number[]} */
let moves = [];
/** The board and the strategy that those moves are for. */
let question = "";

/** @param {number[]} tiles @param {number} tile next to the blank @returns {void} */
function slide(tiles, tile) {
  const [from, to] = [tiles.indexOf(tile), tiles.indexOf(0)];
  [tiles[from], tiles[to]] = [0, tile];
}

/** @param {number[]} tiles @param {[number, number]} way @returns {number | undefined} the tile that can slide that way */
function sliding(tiles, [dx, dy]) {
  const [side, blank] = [Math.sqrt(tiles.length), tiles.indexOf(0)];
  const [x, y] = [(blank % side) - dx, Math.floor(blank / side) - dy];
  return x >= 0 && x < side ? tiles[y * side + x] : undefined;
}

/** @param {number[]} tiles @returns {number[]} */
const movable = (tiles) => Object.values(ARROWS).flatMap((way) => (way && sliding(tiles, way)) ?? []);

/** @returns {number[]} */
function shownTiles() {
  const tiles = scene.tiles.slice();
  for (const tile of moves.slice(0, player.step)) slide(tiles, tile);
  return tiles;
}

/** @param {number | undefined} tile @returns {void} */
function slideByHand(tile) {
  const tiles = shownTiles();
  if (tile === undefined || !movable(tiles).includes(tile)) return;
  slide(tiles, tile);
  change({ tiles });
}

/** @param {number} side @returns {void} */
function shuffle(side) {
  const tiles = Array.from({ length: side * side }, (_, place) => (place + 1) % (side * side));
  for (let left = SHUFFLES[side], last = 0; left > 0; left--) {
    const choices = movable(tiles).filter((tile) => tile !== last);
    last = choices[Math.floor(Math.random() * choices.length)];
    slide(tiles, last);
  }
  change({ tiles });
}

/** @returns {void} */
function draw() {
  const tiles = shownTiles();
  const side = Math.sqrt(tiles.length);
  if (board.children.length !== tiles.length - 1) {
    board.replaceChildren(...tiles.slice(1).map((_, index) => make("button", { onclick: () => slideByHand(index + 1) }, `${index + 1}`)));
  }
  board.style.setProperty("--side", `${side}`);
  board.querySelectorAll("button").forEach((button, index) => {
    const place = tiles.indexOf(index + 1);
    button.style.setProperty("--column", `${place % side}`);
    button.style.setProperty("--row", `${Math.floor(place / side)}`);
    button.classList.toggle("home", place === index);
  });
}

const solve = latest(async () => {
  const asked = question;
  byId("puzzle-verdict").textContent = "Searching…";
  /** @type {import("./api.js").Runs<number[]>} */
  const runs = await call("puzzle", { tiles: scene.tiles, chosen: chosen() }).finally(() => (byId("puzzle-verdict").textContent = ""));
  if (asked !== question) return;
  complain(runs.complaint);
  byId("puzzle-results").replaceChildren(resultsTable(runs, scene.strategy));
  const run = runOf(runs, scene.strategy);
  if (!run) return;
  byId("puzzle-verdict").textContent = (run.steps === null ? "" : `${number(run.steps)} moves. `) + verdict(run);
  moves = run.detail;
  player.load(moves.length);
  player.seek(0);
  if (mayAnimate()) player.play();
});

onChange(() => {
  if (scene.tab !== "puzzle") return player.seek(player.step);
  showSide(Math.sqrt(scene.tiles.length));
  showDecision(byId("puzzle-decision"));
  const asked = JSON.stringify([scene.tiles, chosen()]);
  if (asked === question) return;
  [question, moves] = [asked, []];
  player.load(0);
  complain(null);
  const isSolved = scene.tiles.every((tile, place) => tile === (place + 1) % scene.tiles.length);
  byId("puzzle-verdict").textContent = isSolved ? "Every tile is home." : "Slide the tiles yourself, or press Solve to run all five strategies and watch the chosen one.";
  byId("puzzle-results").replaceChildren();
});

byId("shuffle").addEventListener("click", () => shuffle(Math.sqrt(scene.tiles.length)));
byId("solve").addEventListener("click", solve);
board.addEventListener("keydown", (event) => {
  const way = ARROWS[event.key];
  if (!way) return;
  event.preventDefault();
  slideByHand(sliding(shownTiles(), way));
});
