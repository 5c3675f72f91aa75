// A solution as a numbered list of moves, to play or to follow by hand.

import { byId, make, number } from "./dom.js";
import { Player } from "./player.js";

/** Depth-first may make a hundred thousand moves, so the list shows this many at a time. */
const LISTED = 120;

/**
 * @template Board
 * @template Move
 */
export class Moves {
  /** @type {Move[]} */
  #moves = [];
  /** Before each move, and after the last. @type {Board[]} */
  #boards = [];
  /** The first move in the list. */
  #first = -1;
  #tab;
  #rules;
  player;

  /**
   * @param {"puzzle" | "blocks"} tab
   * @param {{ after: (board: Board, move: Move) => Board, words: (board: Board, move: Move) => string }} rules
   * @param {() => void} drawBoard
   */
  constructor(tab, rules, drawBoard) {
    this.#tab = tab;
    this.#rules = rules;
    const draw = () => {
      this.#drawList();
      drawBoard();
    };
    this.player = new Player(`${tab}-player`, `${tab}Step`, draw, (length) => Math.max(3, length / 60));
  }

  /** @returns {Board} as it stands at the player's step */
  get board() {
    return this.#boards[this.player.step];
  }

  /** @returns {Move | undefined} */
  get next() {
    return this.#moves[this.player.step];
  }

  /** @param {Board} start @param {Move[]} moves @returns {void} */
  load(start, moves) {
    if (start !== this.#boards[0] || moves !== this.#moves) {
      [this.#moves, this.#boards, this.#first] = [moves, [start], -1];
      moves.forEach((move, index) => this.#boards.push(this.#rules.after(this.#boards[index], move)));
    }
    this.player.load(moves.length);
  }

  /** Goes to a board made by hand, if it is the next or the last in the list. @param {Board} board @returns {boolean} whether it was */
  follow(board) {
    const step = [1, -1].map((way) => this.player.step + way).find((near) => `${this.#boards[near]}` === `${board}`);
    if (step !== undefined) this.player.seek(step);
    return step !== undefined;
  }

  /** @param {number} step @returns {string} */
  #words(step) {
    return this.#rules.words(this.#boards[step], this.#moves[step]);
  }

  /** @returns {void} */
  #drawList() {
    const [{ step, length, isAtEnd }, list] = [this.player, byId(`${this.#tab}-moves`)];
    const progress = isAtEnd ? `All ${number(length)} moves are made.` : `Move ${number(step + 1)} of ${number(length)}: ${this.#words(step)}`;
    byId(`${this.#tab}-progress`).textContent = length > 0 ? progress : "";
    const first = Math.floor(Math.min(step, length - 1) / LISTED) * LISTED;
    if (first !== this.#first) {
      this.#first = first;
      const items = this.#moves.slice(first, first + LISTED).map((_, index) => {
        const onclick = () => this.player.seek(first + index);
        return make("li", {}, make("button", { onclick, tabIndex: -1 }, make("b", {}, `${first + index + 1}.`), ` ${this.#words(first + index)}`));
      });
      list.replaceChildren(...items);
    }
    list.querySelectorAll("li").forEach((item, index) => {
      item.className = first + index < step ? "made" : first + index === step ? "next" : "";
      if (first + index === step) list.scrollTop = item.offsetTop - list.clientHeight / 2;
    });
  }
}
