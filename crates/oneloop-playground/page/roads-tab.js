// The roads tab: choose two places, and watch a strategy spread.

import { call, latest } from "./api.js";
import { chooser } from "./chooser.js";
import { showDecision } from "./code.js";
import { ARROWS, byId, clamp, find } from "./dom.js";
import { Player } from "./player.js";
import { resultsTable, verdict } from "./results.js";
import { RoadMap } from "./roads-draw.js";
import { change, chosen, onChange, runOf, scene } from "./scene.js";

/** A press that moves fewer pixels than this is a click, not a drag. */
const STEADY = 6;
const KEY_PIXELS = 16;

const canvas = find("#road-map", HTMLCanvasElement);
const complain = chooser("roads-chooser");
const player = new Player("roads-player", draw, (length) => Math.max(10, length / 4));

/** @type {{ map: RoadMap, names: string[] } | undefined} */
let roads;
/** @type {import("./roads-draw.js").Detail | undefined} */
let detail;
/** @type {number[] | undefined} */
let cross;
let answered = "";

/** @returns {void} */
function draw() {
  roads?.map.draw(scene.places, detail, player.step, cross);
}

/** @returns {Promise<{ map: RoadMap, names: string[] }>} */
async function fetchRoads() {
  /** @type {import("./roads-draw.js").Drawing} */
  const drawing = await call("road-map");
  byId("roads-title").textContent = drawing.title + (drawing.weight === "cost" ? "" : `, by ${drawing.weight}`);
  return { map: new RoadMap(canvas, drawing), names: drawing.names };
}

const search = latest(async () => {
  const { map, names } = (roads ??= await fetchRoads());
  if (scene.places.length === 0 || scene.places.some((node) => node >= names.length)) {
    return change({ places: [[0.18, 0.72], [0.82, 0.62]].map(([x, y]) => map.nearest([x * canvas.clientWidth, y * canvas.clientHeight])) });
  }
  const [[from, to], { strategy }, asked] = [scene.places, scene, JSON.stringify([scene.places, chosen()])];
  if (asked === answered) return draw();
  [detail, answered] = [undefined, asked];
  player.load(0);
  if (to === undefined) {
    byId("roads-verdict").textContent = `From ${names[from]}. Now click the goal.`;
    return byId("roads-results").replaceChildren();
  }
  /** @type {import("./api.js").Runs<import("./roads-draw.js").Detail>} */
  const runs = await call("roads", { from, to, chosen: chosen() });
  const run = runOf(runs, strategy);
  complain(runs.complaint);
  byId("roads-results").replaceChildren(resultsTable(runs, strategy));
  byId("roads-verdict").textContent = `From ${names[from]} to ${names[to]}. ${run ? verdict(run) : ""}`;
  detail = run?.detail;
  player.load(detail?.recording.expanded.length ?? 0);
  player.present();
});

/** @param {number[]} pixel @returns {void} */
function choose(pixel) {
  if (roads) change({ places: [...(scene.places.length === 1 ? scene.places : []), roads.map.nearest(pixel)] });
}

/** @param {number} factor @returns {void} */
function zoom(factor) {
  if (roads) roads.map.zoom = clamp(roads.map.zoom * factor, 1, 256);
  draw();
}

onChange(() => {
  if (scene.tab !== "roads") return;
  showDecision(byId("roads-decision"));
  search();
});

byId("zoom-in").addEventListener("click", () => zoom(2));
byId("zoom-out").addEventListener("click", () => zoom(0.5));

/** @type {{ at: number[], isDrag: boolean } | undefined} */
let press;
canvas.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  canvas.setPointerCapture(event.pointerId);
  [press, cross] = [{ at: [event.offsetX, event.offsetY], isDrag: false }, undefined];
});
canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
  if (!press) return;
  const moved = [offsetX - press.at[0], offsetY - press.at[1]];
  if (!press.isDrag && Math.hypot(...moved) < STEADY) return;
  press = { at: [offsetX, offsetY], isDrag: true };
  roads?.map.pan(moved);
  draw();
});
canvas.addEventListener("pointerup", () => press && !press.isDrag && choose(press.at));
canvas.addEventListener("lostpointercapture", () => (press = undefined));
canvas.addEventListener("keydown", (event) => {
  const [way, sides] = [ARROWS[event.key], [canvas.clientWidth, canvas.clientHeight]];
  if (!way && event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  const wanted = (cross ?? sides.map((side) => side / 2)).map((at, axis) => at + KEY_PIXELS * (way?.[axis] ?? 0));
  cross = wanted.map((at, axis) => clamp(at, KEY_PIXELS, sides[axis] - KEY_PIXELS));
  // At the edge the map moves instead.
  roads?.map.pan(cross.map((at, axis) => at - wanted[axis]));
  if (way) draw();
  else choose(cross);
});
