// Painting the map and moving its ends, by pointer and by keyboard.

import { ARROWS, clamp, radios } from "./dom.js";
import { editTerrain } from "./history.js";
import { WALL } from "./presets.js";
import { scene } from "./scene.js";

/** @typedef {"start" | "goal"} End */

/** How near an end, in pixels, a press takes hold of it even outside its cell. */
const REACH = { mouse: 9, finger: 24 };

let brush = WALL;
/** The stroke under way, which is undone as one. @type {symbol | undefined} */
let stroke;

/** @param {number} x @param {number} y @returns {number} the nearest place on the map */
function placeAt(x, y) {
  const { width, height } = scene.terrain;
  return clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1);
}

/** @param {number} place @returns {[number, number]} */
export const columnAndRow = (place) => [place % scene.terrain.width, Math.floor(place / scene.terrain.width)];

/** Paints every cell between two places, so that a quick stroke has no gaps. @param {number} from @param {number} to @returns {void} */
function paint(from, to) {
  const { cells: before, start, goal } = scene.terrain;
  const cells = before.slice();
  const [[x, y], [endX, endY]] = [from, to].map(columnAndRow);
  const length = Math.max(Math.abs(endX - x), Math.abs(endY - y), 1);
  for (let done = 0; done <= length; done++) {
    const place = placeAt(Math.round(x + ((endX - x) * done) / length), Math.round(y + ((endY - y) * done) / length));
    if (place !== start && place !== goal) cells[place] = brush;
  }
  if (cells.some((cell, place) => cell !== before[place])) editTerrain({ cells }, stroke);
}

/** @param {End} end @param {number} place @returns {void} */
function moveEnd(end, place) {
  const { cells, start, goal } = scene.terrain;
  if (cells[place] !== WALL && place !== start && place !== goal) editTerrain({ [end]: place }, stroke);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(place: number | undefined) => void} point hears which cell is pointed at
 * @returns {void}
 */
export function listen(canvas, point) {
  radios("brush", (value) => (brush = Number(value)));
  /** What the pointer holds, and from how many cells away. @type {{ what: End | "brush", offset: number[], hasMoved: boolean } | undefined} */
  let held;
  let cursor = scene.terrain.start;

  /** @param {PointerEvent} event @returns {{ place: number, end: End | undefined }} */
  const under = ({ offsetX, offsetY, pointerType }) => {
    const size = canvas.clientWidth / scene.terrain.width;
    const place = placeAt(Math.floor(offsetX / size), Math.floor(offsetY / size));
    /** @param {End} end @returns {number} */
    const distance = (end) => {
      const [x, y] = columnAndRow(scene.terrain[end]);
      return place === scene.terrain[end] ? 0 : Math.hypot((x + 0.5) * size - offsetX, (y + 0.5) * size - offsetY);
    };
    const nearest = distance("start") <= distance("goal") ? "start" : "goal";
    return { place, end: distance(nearest) < REACH[pointerType === "mouse" ? "mouse" : "finger"] ? nearest : undefined };
  };
  /** @param {PointerEvent} event @returns {void} */
  const move = (event) => {
    if (!event.isPrimary) return;
    const { place, end } = under(event);
    if (held?.what === "brush") paint(cursor, place);
    else if (held && place !== cursor) {
      const [[x, y], [dx, dy]] = [columnAndRow(place), held.offset];
      held.hasMoved = true;
      moveEnd(held.what, placeAt(x + dx, y + dy));
    }
    canvas.classList.toggle("grab", end !== undefined);
    cursor = place;
    point(held && event.pointerType === "mouse" ? undefined : place);
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const { place, end } = under(event);
    const offset = columnAndRow(end ? scene.terrain[end] : place).map((at, axis) => at - columnAndRow(place)[axis]);
    [cursor, held, stroke] = [place, { what: end ?? "brush", offset, hasMoved: false }, Symbol()];
    canvas.setPointerCapture(event.pointerId);
    move(event);
  });
  canvas.addEventListener("pointermove", move);
  // A tap beside an end is no drag, so the cells there can still be painted.
  canvas.addEventListener("pointerup", ({ isPrimary }) => isPrimary && held && !held.hasMoved && paint(cursor, cursor));
  canvas.addEventListener("lostpointercapture", ({ isPrimary }) => isPrimary && (held = stroke = undefined));
  for (const leaving of ["pointerleave", "blur"]) canvas.addEventListener(leaving, () => point(undefined));

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [[x, y], [dx, dy]] = [columnAndRow(cursor), ARROWS[event.key] ?? [0, 0]];
    cursor = placeAt(x + dx, y + dy);
    if (event.key === " " || event.key === "Enter") paint(cursor, cursor);
    else if (event.key.toLowerCase() === "s") moveEnd("start", cursor);
    else if (event.key.toLowerCase() === "g") moveEnd("goal", cursor);
    else if (!ARROWS[event.key]) return;
    event.preventDefault();
    point(cursor);
  });
}
