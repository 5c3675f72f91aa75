// The blocks tab: Klotski, Rush Hour, and boards of one's own.

import { call, latest } from "./api.js";
import { Asked } from "./asked.js";
import { drawBlocks, listen } from "./blocks-board.js";
import { chooser } from "./chooser.js";
import { showDecision } from "./code.js";
import { byId, find, make, messageOf, number, onSubmit, showText } from "./dom.js";
import { edit } from "./history.js";
import { Moves } from "./moves.js";
import { along, isAt, moveWords } from "./pieces.js";
import { BLOCKS } from "./presets.js";
import { ask } from "./question.js";
import { resultsTable, verdict } from "./results.js";
import { change, chosen, onChange, runOf, scene } from "./scene.js";

/** @typedef {import("./pieces.js").Move} Move */

const preset = find("#blocks-preset", HTMLSelectElement);
const rulesField = find("#blocks-rules", HTMLSelectElement);
const [boardField, goalField] = ["#blocks-text", "#blocks-goal"].map((id) => find(id, HTMLInputElement));
const complain = chooser("blocks-chooser");
/** @type {Moves<string, Move>} */
const moves = new Moves("blocks", { after: (board, move) => along(board, move).at(-1) ?? board, words: (_, move) => moveWords(move) }, draw);
/** @type {Asked<import("./api.js").Runs<Move[]>>} */
const five = new Asked("blocks", () => ({ blocks: scene.blocks, chosen: chosen() }), show);

/** The board while the next move is partly made by hand. @type {string | undefined} */
let partWay;
/** The rules that the form was last set to. */
let shownRules = "";

/** @returns {void} */
function draw() {
  partWay = undefined;
  drawBlocks(moves.board, moves.next?.piece);
}

/** @param {string} board @returns {void} */
function slideTo(board) {
  if (board === moves.board) return draw();
  if (moves.follow(board)) return;
  if (!moves.next || !along(moves.board, moves.next).includes(board)) return edit({ blocks: { ...scene.blocks, board }, blocksStep: null });
  partWay = board;
  drawBlocks(board, moves.next.piece);
}

/** @param {import("./api.js").Run<Move[]> | null | undefined} run @returns {string} */
function words(run) {
  if (isAt(scene.blocks.board, scene.blocks.goal)) return "The goal is reached.";
  if (scene.blocksStep === null) return "Drag the pieces yourself, or press Solve.";
  if (!run) return five.failure ?? (five.reply ? "" : "Searching…");
  if (run.status === "unsolvable") return `This board cannot be solved. ${run.note}`;
  return (run.steps === null ? "" : `${number(run.steps)} moves. `) + verdict(run);
}

/** @returns {void} */
function show() {
  const runs = scene.blocksStep === null ? undefined : five.reply;
  const run = runs && runOf(runs, scene.strategy);
  byId("blocks-results").replaceChildren(runs ? resultsTable(runs, scene.strategy) : "");
  byId("blocks-verdict").textContent = words(run);
  complain(runs?.complaint ?? null);
  moves.load(scene.blocks.board, run?.detail ?? []);
}

/** A goal that was left as it stood belongs to the old board, if the new one has a goal of its own. @param {import("./question.js").Answers} settings @returns {Promise<void>} */
async function takeTyped(settings) {
  const isImplied = rulesField.value === "rush-hour" && goalField.value === goalField.defaultValue;
  const typed = { board: boardField.value, goal: isImplied ? "" : goalField.value, rules: rulesField.value, ...settings };
  edit({ blocks: await call("read-blocks", typed), blocksStep: null });
  [boardField.value, goalField.value] = [scene.blocks.board, scene.blocks.goal];
  byId("blocks-verdict").scrollIntoView({ block: "nearest" });
}

/** @param {import("./question.js").Answers} settings @returns {void} */
function readTyped(settings = {}) {
  const [question, complaint] = [byId("blocks-question"), byId("blocks-complaint")];
  question.replaceChildren();
  complaint.textContent = "";
  latest(() => takeTyped(settings).catch((error) => {
    if (!ask(question, error, (name, value) => readTyped({ ...settings, [name]: value }))) complaint.textContent = messageOf(error);
  }))();
}

onChange(() => {
  if (scene.tab !== "blocks" || scene.blocksStep === null) moves.player.pause();
  if (scene.tab !== "blocks") return;
  const { board, goal, rules } = scene.blocks;
  preset.value = Object.keys(BLOCKS).find((name) => JSON.stringify(BLOCKS[name]) === JSON.stringify(scene.blocks)) ?? "";
  showText(boardField, board);
  showText(goalField, goal);
  if (shownRules !== rules) rulesField.value = shownRules = rules;
  showDecision(byId("blocks-decision"));
  show();
  if (scene.blocksStep !== null) five.ask();
});

preset.append(make("option", { value: "", hidden: true }, "Your own"), ...Object.keys(BLOCKS).map((name) => make("option", {}, name)));
preset.addEventListener("change", () => edit({ blocks: BLOCKS[preset.value], blocksStep: null }));
listen(() => partWay ?? moves.board, slideTo);
byId("blocks-solve").addEventListener("click", () => {
  moves.player.pause();
  change({ blocksStep: 0 });
  byId("blocks-verdict").scrollIntoView({ block: "nearest" });
});
onSubmit("blocks-entry", () => readTyped());
