// Draws a board of blocks, and lets a pointer or the arrow keys slide them.

import { ARROWS, byId, make } from "./dom.js";
import { cellsOf, piecesOf, rowsOf, slid } from "./pieces.js";
import { scene } from "./scene.js";

const host = byId("blocks-board");
/** The pieces' shapes and the goal, for which the elements were made. */
let built = "";

/** @param {HTMLElement} element @param {number[]} cell @returns {void} */
function put(element, [column, row]) {
  element.style.setProperty("--column", `${column}`);
  element.style.setProperty("--row", `${row}`);
}

/** @param {string} board @param {string} piece @returns {number[][]} its cells, counted from its first */
function shapeOf(board, piece) {
  const cells = cellsOf(board, piece);
  return cells.map(([x, y]) => [x - cells[0][0], y - cells[0][1]]);
}

/** A square for each cell, which reaches over to its neighbours. @param {string} board @param {string} piece @returns {HTMLElement[]} */
function squares(board, piece) {
  const shape = shapeOf(board, piece);
  return shape.map(([x, y]) => {
    const square = make("span");
    put(square, [x, y]);
    for (const [key, [dx, dy] = [0, 0]] of Object.entries(ARROWS)) {
      square.classList.toggle(key.replace("Arrow", "").toLowerCase(), shape.some((cell) => `${cell}` === `${[x + dx, y + dy]}`));
    }
    return square;
  });
}

/** @param {string} board @param {string} goal @returns {void} */
function build(board, goal) {
  const wanted = piecesOf(goal).filter((piece) => piece !== "#");
  const targets = wanted.map((piece) => {
    const target = make("div", { className: "piece target" }, ...squares(goal, piece));
    put(target, cellsOf(goal, piece)[0]);
    return target;
  });
  const pieces = piecesOf(board).map((piece) => {
    const className = `piece ${piece === "#" ? "wall" : wanted.includes(piece) ? "wanted" : ""}`;
    const label = piece === "#" ? { disabled: true, ariaLabel: "Walls" } : {};
    return make("button", { className, value: piece, ...label }, ...squares(board, piece), make("b", {}, piece === "#" ? "" : piece));
  });
  host.replaceChildren(...pieces, ...targets);
}

/** @param {string} board @param {string | undefined} next the piece to mark @returns {void} */
export function drawBlocks(board, next) {
  const [{ goal }, rows] = [scene.blocks, rowsOf(board)];
  const shapes = JSON.stringify([goal, piecesOf(board).map((piece) => [piece, shapeOf(board, piece)])]);
  if (shapes !== built) build(board, goal);
  built = shapes;
  host.style.setProperty("--columns", `${rows[0].length}`);
  host.style.setProperty("--rows", `${rows.length}`);
  for (const button of host.querySelectorAll("button")) {
    put(button, cellsOf(board, button.value)[0]);
    button.classList.toggle("next", button.value === next);
  }
}

/** Slides a piece towards a cell, as far as it goes. @param {string} board @param {string} piece @param {number[]} cell @returns {string} */
function dragged(board, piece, cell) {
  const [dx, dy] = cellsOf(board, piece)[0].map((at, axis) => Math.sign(cell[axis] - at));
  const ways = [[dx, 0], [0, dy]].filter(([x, y]) => x || y);
  const next = ways.map((way) => slid(board, piece, way, scene.blocks.rules)).find(Boolean);
  return next ? dragged(next, piece, cell) : board;
}

/**
 * @param {() => string} shown the board as it stands
 * @param {(board: string) => void} onSlide hears of a board that a hand has made
 * @returns {void}
 */
export function listen(shown, onSlide) {
  /** @type {{ piece: string, board: string, from: number[], at: number[] } | undefined} */
  let held;
  /** @param {Event} event @returns {string | undefined} */
  const pieceOf = ({ target }) => (target instanceof Element ? target.closest("button")?.value : undefined);

  host.addEventListener("pointerdown", (event) => {
    const piece = pieceOf(event);
    if (!piece || event.button !== 0 || !event.isPrimary) return;
    held = { piece, board: shown(), from: cellsOf(shown(), piece)[0], at: [event.clientX, event.clientY] };
    host.setPointerCapture(event.pointerId);
  });
  host.addEventListener("pointermove", ({ clientX, clientY, isPrimary }) => {
    if (!held || !isPrimary) return;
    const [{ piece, from, at }, size] = [held, host.clientWidth / rowsOf(held.board)[0].length];
    held.board = dragged(held.board, piece, [clientX, clientY].map((now, axis) => from[axis] + Math.round((now - at[axis]) / size)));
    drawBlocks(held.board, piece);
  });
  host.addEventListener("lostpointercapture", ({ isPrimary }) => {
    if (!held || !isPrimary) return;
    onSlide(held.board);
    held = undefined;
  });
  host.addEventListener("keydown", (event) => {
    const [piece, way] = [pieceOf(event), ARROWS[event.key]];
    if (!piece || !way) return;
    event.preventDefault();
    onSlide(slid(shown(), piece, way, scene.blocks.rules) ?? shown());
  });
}
