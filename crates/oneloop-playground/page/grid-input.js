// Painting the map and moving its ends, by pointer and by keyboard.

import { ARROWS, clamp, radios } from "./dom.js";
import { WALL } from "./presets.js";
import { changeTerrain, scene } from "./scene.js";

/** How near an end, in pixels, a press takes hold of it even outside its cell. */
const REACH = 9;

let brush = WALL;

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
  if (cells.some((cell, place) => cell !== before[place])) changeTerrain({ cells });
}

/** @param {"start" | "goal"} end @param {number} place @returns {void} */
function moveEnd(end, place) {
  const { cells, start, goal } = scene.terrain;
  if (cells[place] !== WALL && place !== start && place !== goal) changeTerrain({ [end]: place });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(place: number | undefined) => void} point hears which cell is pointed at
 * @returns {void}
 */
export function listen(canvas, point) {
  radios("brush", (value) => (brush = Number(value)));
  /** @type {"start" | "goal" | "brush" | undefined} */
  let held;
  let cursor = scene.terrain.start;

  /** @param {PointerEvent} event @returns {{ place: number, end: "start" | "goal" | undefined }} */
  const under = ({ offsetX, offsetY }) => {
    const size = canvas.clientWidth / scene.terrain.width;
    const place = placeAt(Math.floor(offsetX / size), Math.floor(offsetY / size));
    const end = /** @type {const} */ (["start", "goal"]).find((name) => {
      const [x, y] = columnAndRow(scene.terrain[name]);
      return place === scene.terrain[name] || Math.hypot((x + 0.5) * size - offsetX, (y + 0.5) * size - offsetY) < REACH;
    });
    return { place, end };
  };
  /** @param {PointerEvent} event @returns {void} */
  const move = (event) => {
    const { place, end } = under(event);
    if (held === "brush") paint(cursor, place);
    else if (held) moveEnd(held, place);
    canvas.classList.toggle("grab", end !== undefined);
    cursor = place;
    point(held && event.pointerType === "mouse" ? undefined : place);
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const { place, end } = under(event);
    [cursor, held] = [place, end ?? "brush"];
    canvas.setPointerCapture(event.pointerId);
    move(event);
  });
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("lostpointercapture", () => (held = undefined));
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
