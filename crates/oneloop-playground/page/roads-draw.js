// Draws a road graph with a search on it.

import { clamp } from "./dom.js";
import { drawEnd, drawLine, mix, palette, rgb, sharpContext } from "./palette.js";
import { View } from "./roads-view.js";

/**
 * `points` and `names` are by node; `classes` and `streets` are by line.
 * @typedef {{ title: string, fingerprint: string, handle: string, weight: string, profile: string | null, cost_unit: string | null,
 *   unit_length: number, is_in_metres: boolean, points: (number[] | null)[], names: string[], lines: number[][][],
 *   classes: string[], streets: string[], listed: string[], warnings: string[] }} Drawing
 * @typedef {{ name: string, cost: number, distance_m?: number, duration_s?: number }} Street
 * @typedef {{ recording: import("./api.js").Recording, lines: (number | null)[], route: number[][],
 *   distance_m: number | null, duration_s: number | null, streets: Street[] }} Detail
 */

const SHADES = 12;
/** Within this many pixels, the pointer is on a road or a node. */
const NEAR = 10;
/** In units of the drawing, whose points are rounded. */
const ON_THE_ROAD = 3;

/** In the order of drawing. Each `colour` is a name in the style sheet. */
export const ROAD_STYLES = [
  { colour: "ferry", label: "ferry", width: 1, classes: ["ferry"] },
  { colour: "minor", label: "service road or path", width: 0.7, classes: ["service", "path"] },
  { colour: "street", label: "street", width: 1, classes: ["street"] },
  { colour: "main", label: "main road", width: 1.9, classes: ["primary", "secondary", "tertiary"] },
  { colour: "highway", label: "motorway or trunk", width: 2.8, classes: ["motorway", "trunk"] },
];

/** @param {number[]} point @param {number[]} from @param {number[]} to @returns {number} */
function distanceToSegment([x, y], [fromX, fromY], [toX, toY]) {
  const [dx, dy] = [toX - fromX, toY - fromY];
  const share = clamp(((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(fromX + share * dx - x, fromY + share * dy - y);
}

/** @param {number[][]} points @returns {number[]} left, top, right and bottom */
const boxOf = (points) => points.reduce(
  ([left, top, right, bottom], [x, y]) => [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)],
  [Infinity, Infinity, -Infinity, -Infinity]);

/** @param {number[]} a @param {number[]} b @returns {boolean} */
const overlap = (a, b) => a[0] <= b[2] && a[1] <= b[3] && a[2] >= b[0] && a[3] >= b[1];

/** @param {number[]} point @param {number} reach @returns {number[]} */
const boxAround = ([x, y], reach) => [x - reach, y - reach, x + reach, y + reach];

export class RoadMap {
  drawing;
  view;
  #canvas;
  /** By line. */
  #boxes;
  /** The streets and then the explored roads, kept between frames since a city has hundreds of thousands. */
  #layers = { streets: document.createElement("canvas"), explored: document.createElement("canvas") };
  /** What the layers hold. @type {{ look?: string, detail?: Detail, step: number }} */
  #kept = { step: 0 };

  /** @param {HTMLCanvasElement} canvas @param {Drawing} drawing */
  constructor(canvas, drawing) {
    this.#canvas = canvas;
    this.drawing = drawing;
    this.#boxes = drawing.lines.map(boxOf);
    const corners = [...this.#boxes.map((box) => box.slice(2)), ...drawing.points.filter((point) => point !== null)];
    this.view = new View(canvas, boxOf([...corners, [1, 1]]).slice(2));
  }

  /** @param {number[]} point of the drawing @returns {number} */
  nearestNode([x, y]) {
    let [best, least] = [0, Infinity];
    this.drawing.points.forEach((point, node) => {
      const squared = point ? (point[0] - x) ** 2 + (point[1] - y) ** 2 : Infinity;
      if (squared < least) [best, least] = [node, squared];
    });
    return best;
  }

  /** OpenStreetMap's nodes have only numbers, which are left out. @param {number[]} pixel @returns {string[]} what is there */
  namesAt(pixel) {
    const { lines, streets, classes, points, names, profile } = this.drawing;
    const [point, reach] = [this.view.toDrawing(pixel), NEAR / this.view.scale];
    const around = boxAround(point, reach);
    let [road, least] = ["", reach];
    lines.forEach((line, index) => {
      if (!overlap(this.#boxes[index], around)) return;
      const distance = line.slice(1).reduce((nearest, to, at) => Math.min(nearest, distanceToSegment(point, line[at], to)), Infinity);
      if (distance < least) [road, least] = [streets[index] || (profile ? `unnamed (${classes[index]})` : ""), distance];
    });
    const node = profile ? -1 : this.nearestNode(point);
    const at = points[node];
    return [road, at && distanceToSegment(point, at, at) < reach ? names[node] : ""].filter(Boolean);
  }

  /** @param {(number | null)[]} lines @param {number[]} box @returns {number[][][]} the points of those that may cross it */
  #within(lines, box = [...this.view.toDrawing([0, 0]), ...this.view.toDrawing(this.view.sides)]) {
    return lines.flatMap((line) => (line !== null && overlap(this.#boxes[line], box) ? [this.drawing.lines[line]] : []));
  }

  /** A start may lie part of the way along a road. @param {number[]} start @param {number} node @returns {number[][]} the rest of that road */
  #firstStretch(start, node) {
    const near = this.#within([...this.drawing.lines.keys()], boxAround(start, ON_THE_ROAD));
    const toNode = near.flatMap((line) => [line, line.toReversed()]).filter((line) => `${line.at(-1)}` === `${this.drawing.points[node]}`);
    for (const line of toNode) {
      const next = line.findLastIndex((to, at) => at > 0 && distanceToSegment(start, line[at - 1], to) < ON_THE_ROAD);
      if (next > 0) return [start, ...line.slice(next)];
    }
    return [];
  }

  /** @param {Detail} detail @param {number[] | null} start @param {number} from @param {number} to @returns {number[][][]} the roads of those steps */
  #explored({ lines, recording }, start, from, to) {
    const whole = lines.slice(from, to);
    const isFirst = (/** @type {number} */ step) => step > 0 && recording.parents[step] === recording.parents[0];
    const firstSteps = whole.flatMap((line, index) => (line === null && isFirst(from + index) ? from + index : []));
    return [...this.#within(whole), ...(start ? firstSteps.map((step) => this.#firstStretch(start, recording.expanded[step])) : [])];
  }

  /** @param {HTMLCanvasElement} layer @param {number[][][]} lines @param {string} colour @param {number} width @returns {void} */
  #stroke(layer, lines, colour, width) {
    const [context, toScreen] = [layer.getContext("2d"), this.view.toScreen()];
    if (!context) return;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.beginPath();
    for (const line of lines) {
      line.forEach((point, index) => {
        const [x, y] = toScreen(point);
        context[index === 0 ? "moveTo" : "lineTo"](x, y);
      });
    }
    Object.assign(context, { strokeStyle: colour, lineWidth: width, lineJoin: "bevel" }).stroke();
  }

  /** Roads grow as they get room. @returns {number} */
  get #weight() {
    const room = (this.view.scale * Math.max(...this.view.size)) / Math.sqrt(this.drawing.lines.length + 1);
    return clamp(Math.sqrt(room / 10), 0.5, 2);
  }

  /** @param {Detail | undefined} detail @param {number[] | null} start @param {number} step @param {import("./palette.js").Palette} colour @returns {void} */
  #updateLayers(detail, start, step, colour) {
    const [{ streets, explored }, { width, height }, kept] = [this.#layers, this.#canvas, this.#kept];
    const look = [width, height, this.view.state, colour("street")].join();
    if (look !== kept.look) {
      Object.assign(streets, { width, height });
      for (const style of ROAD_STYLES) {
        const lines = this.drawing.classes.map((kind, line) => (style.classes.includes(kind) ? line : null));
        this.#stroke(streets, this.#within(lines), colour(style.colour), style.width * this.#weight);
      }
    }
    const drawn = look === kept.look && detail === kept.detail && step >= kept.step ? kept.step : 0;
    if (drawn === 0) Object.assign(explored, { width, height });
    const [lines, first, last] = [detail?.lines ?? [], rgb(colour("first")), rgb(colour("last"))];
    for (let shade = 0; shade < SHADES; shade++) {
      const [from, to] = [shade, shade + 1].map((end) => clamp(Math.floor((lines.length * end) / SHADES), drawn, step));
      const shaded = `rgb(${mix(first, last, 0.35 + (0.65 * shade) / (SHADES - 1)).join(" ")})`;
      if (detail && from < to) this.#stroke(explored, this.#explored(detail, start, from, to), shaded, 2 * this.#weight);
    }
    this.#kept = { look, detail, step };
  }

  /**
   * @param {(number[] | null)[]} ends the points of the start and the goal, so far as they are known
   * @param {Detail | undefined} detail
   * @param {number} step
   * @param {number[] | undefined} cross the keyboard's, in pixels
   * @returns {void}
   */
  draw(ends, detail, step, cross) {
    const [width, height] = this.view.sides;
    if (width === 0) return;
    const [context, colour, toScreen] = [sharpContext(this.#canvas), palette(), this.view.toScreen()];
    this.#updateLayers(detail, ends[0], step, colour);
    for (const layer of Object.values(this.#layers)) context.drawImage(layer, 0, 0, width, height);
    if (detail && step >= detail.lines.length) drawLine(context, detail.route.map(toScreen), colour("route"), 3.5);
    ends.forEach((point, index) => point && drawEnd(context, colour, index === 0 ? "start" : "goal", toScreen(point), 10));
    if (cross) {
      const [x, y] = cross;
      drawLine(context, [[x - 9, y], [x + 9, y], [x, y], [x, y - 9], [x, y + 9]], colour("ink"), 2);
    }
  }
}
