// Draws a map with a search on it.

import { drawEnd, drawLine, mix, palette, rgb, sharpContext } from "./palette.js";
import { OPEN, WALL } from "./presets.js";

/**
 * The first `shown` of `expanded` are shaded.
 * @typedef {{ expanded: number[], shown: number, route: number[], waiting?: number[], next?: number,
 *   cursor?: number, leastRadius?: number }} Overlay
 */

/** Below this many pixels a cell, lines and specks would only blur the picture. */
const ROOMY = 7;
const pixels = document.createElement("canvas");

/**
 * One pixel a cell, which keeps a large map quick to draw.
 * @param {import("./scene.js").Terrain} terrain
 * @param {Overlay} overlay
 * @param {import("./palette.js").Palette} colour
 * @returns {HTMLCanvasElement}
 */
function cellsAsPixels({ width, height, cells }, { expanded, shown, waiting = [] }, colour) {
  const [open, wall, mud, first, last, frontier] =
    ["open", "wall", "mud", "first", "last", "waiting"].map((name) => rgb(colour(name)));
  const image = new ImageData(width, height);
  /** @param {number} place @param {import("./palette.js").Rgb} shade @param {number} muddiness @returns {void} */
  const put = (place, shade, muddiness) => {
    const [r, g, b] = cells[place] === WALL ? wall : cells[place] === OPEN ? shade : mix(shade, mud, muddiness);
    const at = place * 4;
    [image.data[at], image.data[at + 1], image.data[at + 2], image.data[at + 3]] = [r, g, b, 255];
  };
  for (let place = 0; place < cells.length; place++) put(place, open, 1);
  for (let turn = 0; turn < shown; turn++) put(expanded[turn], mix(first, last, turn / expanded.length), 0.45);
  for (const place of waiting) put(place, frontier, 0.2);
  Object.assign(pixels, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
  return pixels;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./scene.js").Terrain} terrain
 * @param {Overlay} overlay
 * @returns {void}
 */
export function drawGrid(canvas, terrain, overlay) {
  const { width, height, cells, start, goal } = terrain;
  Object.assign(canvas.style, { aspectRatio: `${width} / ${height}`, maxWidth: `${(80 * width) / height}vh` });
  const [context, colour] = [sharpContext(canvas), palette()];
  const [across, down] = [canvas.clientWidth / width, canvas.clientHeight / height];
  /** @param {number} place @returns {number[]} */
  const centre = (place) => [((place % width) + 0.5) * across, (Math.floor(place / width) + 0.5) * down];

  context.imageSmoothingEnabled = false;
  context.drawImage(cellsAsPixels(terrain, overlay, colour), 0, 0, width * across, height * down);
  if (across >= ROOMY) {
    context.fillStyle = "#80808026";
    for (let x = 1; x < width; x++) context.fillRect(Math.round(x * across), 0, 1, height * down);
    for (let y = 1; y < height; y++) context.fillRect(0, Math.round(y * down), width * across, 1);
    const font = `${across / 2}px system-ui, sans-serif`;
    Object.assign(context, { fillStyle: colour("speck"), font, textAlign: "center", textBaseline: "middle" });
    cells.forEach((cell, place) => {
      if (cell === WALL || cell === OPEN) return;
      const [x, y] = centre(place);
      if (cell > OPEN) context.fillText(String(cell), x, y, across);
      else context.fillRect(x - across / 14, y - across / 14, across / 7, across / 7);
    });
  }
  drawLine(context, overlay.route.map(centre), colour("route"), Math.max(1.5, across / 7));
  const radius = Math.max(across * 0.46, canvas.clientWidth / 90, overlay.leastRadius ?? 0);
  drawEnd(context, colour, "start", centre(start), radius);
  drawEnd(context, colour, "goal", centre(goal), radius);
  for (const [place, outline] of /** @type {const} */ ([[overlay.next, "ink"], [overlay.cursor, "accent"]])) {
    if (place === undefined) continue;
    const [x, y] = centre(place);
    Object.assign(context, { strokeStyle: colour(outline), lineWidth: 2 });
    context.strokeRect(x - across / 2, y - down / 2, across, down);
  }
}
