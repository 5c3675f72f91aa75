// Draws a road graph with a search on it, through a view that can be moved and zoomed.

import { drawEnd, drawLine, mix, palette, rgb, sharpContext } from "./palette.js";

/** @typedef {{ title: string, weight: string, points: (number[] | null)[], names: string[], lines: number[][][] }} Drawing */
/** @typedef {{ recording: import("./api.js").Recording, route: number[][] }} Detail */

const SHADES = 12;

export class RoadMap {
  zoom = 1;
  #canvas;
  #points;
  #size;
  #centre;
  #streets = new Path2D();
  /** The streets are drawn once for each view, since a city has hundreds of thousands. */
  #backdrop = document.createElement("canvas");
  #backdropView = "";

  /** @param {HTMLCanvasElement} canvas @param {Drawing} drawing */
  constructor(canvas, { points, lines }) {
    this.#canvas = canvas;
    this.#points = points;
    this.#size = [0, 1].map((axis) => points.reduce((most, point) => Math.max(most, point?.[axis] ?? 0), 1));
    this.#centre = this.#size.map((side) => side / 2);
    for (const [[x, y], ...rest] of lines) {
      this.#streets.moveTo(x, y);
      for (const point of rest) this.#streets.lineTo(point[0], point[1]);
    }
  }

  /** @returns {number} pixels for a unit of the drawing */
  get #scale() {
    return this.zoom * 0.94 * Math.min(this.#canvas.clientWidth / this.#size[0], this.#canvas.clientHeight / this.#size[1]);
  }

  /** @returns {(point: number[]) => number[]} */
  #toScreen() {
    const [scale, [x, y], { clientWidth, clientHeight }] = [this.#scale, this.#centre, this.#canvas];
    return (point) => [(point[0] - x) * scale + clientWidth / 2, (point[1] - y) * scale + clientHeight / 2];
  }

  /** @param {number[]} pixels @returns {void} */
  pan(pixels) {
    this.#centre = this.#centre.map((at, axis) => Math.min(Math.max(at - pixels[axis] / this.#scale, 0), this.#size[axis]));
  }

  /** @param {number[]} pixel @returns {number} the node */
  nearest([x, y]) {
    const toScreen = this.#toScreen();
    let [best, least] = [0, Infinity];
    this.#points.forEach((point, node) => {
      const [nodeX, nodeY] = point ? toScreen(point) : [Infinity, 0];
      const distance = Math.hypot(nodeX - x, nodeY - y);
      if (distance < least) [best, least] = [node, distance];
    });
    return best;
  }

  /** @param {string} colour @returns {HTMLCanvasElement} */
  #drawStreets(colour) {
    const [{ width, height }, scale, [x, y]] = [this.#canvas, this.#scale * devicePixelRatio, this.#toScreen()([0, 0])];
    const view = [width, height, scale, x, y, colour].join();
    if (view !== this.#backdropView) {
      this.#backdropView = view;
      const context = Object.assign(this.#backdrop, { width, height }).getContext("2d");
      context?.setTransform(scale, 0, 0, scale, x * devicePixelRatio, y * devicePixelRatio);
      if (context) Object.assign(context, { strokeStyle: colour, lineWidth: 1 / scale }).stroke(this.#streets);
    }
    return this.#backdrop;
  }

  /**
   * @param {number[]} places the start and the goal, so far as they are chosen
   * @param {Detail | undefined} detail
   * @param {number} step
   * @param {number[] | undefined} cross the keyboard's, in pixels
   * @returns {void}
   */
  draw(places, detail, step, cross) {
    const [context, colour, toScreen] = [sharpContext(this.#canvas), palette(), this.#toScreen()];
    const { clientWidth, clientHeight } = this.#canvas;
    if (clientWidth === 0) return;
    context.drawImage(this.#drawStreets(colour("street")), 0, 0, clientWidth, clientHeight);

    const { expanded = [], parents = [] } = detail?.recording ?? {};
    const [first, last] = ["first", "last"].map((name) => rgb(colour(name)));
    context.lineWidth = this.#points.length > 20_000 ? 1 / devicePixelRatio : 2.5;
    for (let shade = 0, turn = 0; shade < SHADES; shade++) {
      context.beginPath();
      for (; turn < Math.min(step, (expanded.length * (shade + 1)) / SHADES); turn++) {
        const [from, to] = [this.#points[parents[turn]], this.#points[expanded[turn]]];
        if (!from || !to) continue;
        const [[x, y], [endX, endY]] = [toScreen(from), toScreen(to)];
        context.moveTo(x, y);
        context.lineTo(endX, endY);
      }
      context.strokeStyle = `rgb(${mix(first, last, 0.35 + (0.65 * shade) / (SHADES - 1)).join(" ")})`;
      context.stroke();
    }
    if (detail && step >= expanded.length) drawLine(context, detail.route.map(toScreen), colour("route"), 3.5);
    places.forEach((node, index) => {
      const point = this.#points[node];
      if (point) drawEnd(context, colour, index === 0 ? "start" : "goal", toScreen(point), 10);
    });
    if (cross) {
      const [x, y] = cross;
      drawLine(context, [[x - 9, y], [x + 9, y], [x, y], [x, y - 9], [x, y + 9]], colour("ink"), 2);
    }
  }
}
