// Sliding blocks by hand. A board is rows of letters split by `/`, with `.` empty and `#` a wall.

/** @typedef {{ piece: string, slides: string }} Move */

/** @type {Record<string, { name: string, way: number[] }>} */
export const SLIDES = {
  U: { name: "up", way: [0, -1] },
  D: { name: "down", way: [0, 1] },
  L: { name: "left", way: [-1, 0] },
  R: { name: "right", way: [1, 0] },
};

/** @param {string} board @returns {string[][]} */
export const rowsOf = (board) => board.split("/").map((row) => [...row]);

/** @param {string} board @returns {string[]} the letters, with `#` among them if it has walls */
export const piecesOf = (board) => [...new Set(board)].filter((letter) => !"./".includes(letter)).sort();

/** @param {string} board @param {string} piece @returns {number[][]} each cell's column and row */
export const cellsOf = (board, piece) => rowsOf(board).flatMap((row, y) => row.flatMap((letter, x) => (letter === piece ? [[x, y]] : [])));

/**
 * @param {string} board
 * @param {string} piece
 * @param {number[]} way
 * @param {string} rules
 * @returns {string | undefined} the board after one cell's slide, if that is allowed
 */
export function slid(board, piece, [dx, dy], rules = "free") {
  const cells = cellsOf(board, piece);
  const liesAcross = cells.every(([, y]) => y === cells[0][1]);
  if (piece === "#" || (rules === "rush-hour" && liesAcross !== (dy === 0))) return undefined;
  const rows = rowsOf(board.replaceAll(piece, "."));
  if (cells.some(([x, y]) => rows[y + dy]?.[x + dx] !== ".")) return undefined;
  for (const [x, y] of cells) rows[y + dy][x + dx] = piece;
  return rows.map((row) => row.join("")).join("/");
}

/** @param {string} board @param {Move} move @returns {string[]} the board after each cell of the move */
export function along(board, { piece, slides }) {
  return [...slides].map((slide) => (board = slid(board, piece, SLIDES[slide].way) ?? board));
}

/** Such as `A right 2, down 1`. @param {Move} move @returns {string} */
export function moveWords({ piece, slides }) {
  const runs = slides.match(/(.)\1*/g) ?? [];
  return `${piece} ${runs.map((run) => `${SLIDES[run[0]].name} ${run.length}`).join(", ")}`;
}

/** @param {string} board @param {string} goal @returns {boolean} */
export const isAt = (board, goal) => piecesOf(goal).every((piece) => piece === "#" || `${cellsOf(board, piece)}` === `${cellsOf(goal, piece)}`);
