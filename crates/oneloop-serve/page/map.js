// Draws the network, and a route between two clicks. It asks nothing of any other server.

/** @typedef {[number, number]} Pair A longitude and a latitude, or a pixel. */
/** @typedef {{ name: string, ref?: string, distance?: number, maneuver: { type: string, modifier?: string, exit?: number } }} Step */

/** @type {Record<string, [string, number]>} The colour and the width of each class, the lowest first. */
const LOOKS = {
  ferry: ["#8fb8de", 1],
  path: ["#a9c9a4", 1],
  service: ["#d5d9dd", 1],
  street: ["#aab0b7", 1],
  tertiary: ["#d9c96a", 1.5],
  secondary: ["#d9c96a", 2],
  primary: ["#f0b36b", 2.5],
  trunk: ["#e8927c", 3],
  motorway: ["#e8927c", 3],
};
/** A click that was moved this many metres to reach a road is told so. */
const NOTABLE_SNAP = 50;
/** A pointer that moves fewer pixels than this has clicked. */
const LEAST_DRAG = 4;

const element = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const say = (/** @type {string} */ text) => (element("#status").textContent = text);

/** `scale` is the pixels in a degree of latitude, and `squeeze` what a degree of longitude is of that. */
const view = { x: 0, y: 0, scale: 1, squeeze: 1 };
/** @type {{ roads: [string, Pair[]][], stops: Pair[], route: Pair[] }} */
const scene = { roads: [], stops: [], route: [] };

const wrapped = (/** @type {number} */ degrees) => degrees - 360 * Math.round(degrees / 360);

/** @type {(point: Pair) => Pair} */
const pixelOf = ([x, y]) => [innerWidth / 2 + wrapped(x - view.x) * view.scale * view.squeeze, innerHeight / 2 - (y - view.y) * view.scale];

/** @type {(pixel: Pair) => Pair} */
const pointAt = ([x, y]) => [view.x + (x - innerWidth / 2) / view.scale / view.squeeze, view.y - (y - innerHeight / 2) / view.scale];

/** @type {(points: Pair[]) => string} */
const coordinates = (points) => points.map(([x, y]) => `${wrapped(x).toFixed(6)},${Math.max(-90, Math.min(90, y)).toFixed(6)}`).join(";");

/** @type {(polyline: string) => Pair[]} */
function decode(polyline) {
  const steps = (polyline.match(/[_-~]*[?-^]/g) ?? []).map((word) => {
    const value = [...word].reduceRight((sum, letter) => sum * 32 + ((letter.charCodeAt(0) - 63) % 32), 0);
    return (value % 2 ? -(value + 1) : value) / 2e5;
  });
  let [x, y] = [0, 0];
  return Array.from({ length: steps.length / 2 }, (_, at) => [(x += steps[2 * at + 1]), (y += steps[2 * at])]);
}

/** @param {string} path */
async function ask(path) {
  const answer = await (await fetch(path)).json();
  if (answer.code === "NoSegment") throw new Error("No road is near enough. Click closer to one.");
  if (answer.code !== "Ok") throw new Error(answer.message);
  return answer;
}

/** @type {(lines: Pair[][], colour: string, width: number) => void} */
function stroke(lines, colour, width) {
  pen.beginPath();
  for (const line of lines) line.forEach((point, at) => (at ? pen.lineTo(...pixelOf(point)) : pen.moveTo(...pixelOf(point))));
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.stroke();
}

function draw() {
  [canvas.width, canvas.height] = [innerWidth * devicePixelRatio, innerHeight * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  for (const [kind, look] of Object.entries(LOOKS)) {
    stroke(scene.roads.filter(([own]) => own === kind).map(([, line]) => line), ...look);
  }
  stroke([scene.route], "#1565c0", 5);
  scene.stops.forEach((stop, at) => {
    pen.beginPath();
    pen.arc(...pixelOf(stop), 7, 0, 2 * Math.PI);
    pen.fillStyle = at ? "#c62828" : "#2e7d32";
    pen.fill();
  });
}

let loading = 0;

async function loadRoads() {
  const own = loading;
  const [low, high] = [pointAt([0, innerHeight]), pointAt([innerWidth, 0])];
  if (high[0] - low[0] >= 360) {
    low[0] = -179.999;
    high[0] = 179.999;
  }
  /** @type {{ roads: [string, string][] }} */
  const { roads } = await ask(`roads/v1/any/${coordinates([low, high])}`);
  if (own !== loading) return;
  scene.roads = roads.map(([kind, line]) => [kind, decode(line)]);
  draw();
}

/** Draws at once, and asks for the roads when the view has come to rest. */
function moved() {
  draw();
  clearTimeout(loading);
  loading = setTimeout(() => loadRoads().catch((error) => say(error.message)), 200);
}

/**
 * @param {number} factor
 * @param {Pair} pixel
 */
function zoom(factor, pixel = [innerWidth / 2, innerHeight / 2]) {
  const before = pointAt(pixel);
  view.scale = Math.max(2, Math.min(1e6, view.scale * factor));
  const after = pointAt(pixel);
  [view.x, view.y] = [view.x + before[0] - after[0], view.y + before[1] - after[1]];
  moved();
}

const length = (/** @type {number} */ metres) => (metres < 1000 ? `${Math.round(metres)} m` : `${(metres / 1000).toFixed(1)} km`);

/** @param {Step} step */
function item({ name, ref, distance, maneuver: { type, modifier, exit } }) {
  const action = type === "new name" ? "continue" : [type, exit ? `exit ${exit}` : modifier].filter(Boolean).join(" ");
  const text = [action, name || ref, distance && length(distance)].filter(Boolean).join(", ");
  return Object.assign(document.createElement("li"), { textContent: text });
}

/** @param {{ distance?: number, duration?: number, weight: number, weight_name: string }} route */
function measures({ distance, duration, weight, weight_name: name }) {
  const time = duration === undefined ? "" : `${Math.ceil(duration / 60)} min`;
  const cost = duration === undefined && weight !== distance ? `${name} ${weight}` : "";
  return [distance === undefined ? "" : length(distance), time, cost].filter(Boolean).join(", ");
}

/** @type {(metres: number, stop: number) => string[]} */
const snapNote = (metres, stop) => (metres < NOTABLE_SNAP ? [] : [`The ${stop ? "goal" : "start"} is ${length(metres)} from your click`]);

/** @param {Pair} point */
async function click(point) {
  const stops = scene.stops.length === 1 ? [...scene.stops, point] : [point];
  Object.assign(scene, { stops, route: [] });
  element("#steps").replaceChildren();
  draw();
  say(stops.length === 1 ? "Now click where to go." : "Searching.");
  if (stops.length === 1) return;
  const { routes: [route], snapped_m: snapped } = await ask(`route/v1/any/${coordinates(stops)}?overview=full&steps=true`);
  if (scene.stops !== stops) return;
  scene.route = decode(route.geometry);
  say([measures(route), ...snapped.flatMap(snapNote)].join(". "));
  element("#steps").replaceChildren(...route.legs[0].steps.map(item));
  draw();
}

let dragged = 0;
canvas.addEventListener("pointerdown", (event) => {
  dragged = 0;
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
  if (!buttons) return;
  dragged += Math.hypot(movementX, movementY);
  [view.x, view.y] = pointAt([innerWidth / 2 - movementX, innerHeight / 2 - movementY]);
  moved();
});
canvas.addEventListener("click", ({ clientX, clientY }) => dragged < LEAST_DRAG && click(pointAt([clientX, clientY])).catch((error) => say(error.message)));
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(event.deltaY < 0 ? 1.25 : 0.8, [event.clientX, event.clientY]);
});
element("#in").onclick = () => zoom(2);
element("#out").onclick = () => zoom(0.5);
onresize = moved;

const { bounds: [west, south, east, north], profile } = await ask("health");
const width = (east - west + 360) % 360 || east - west;
[view.x, view.y] = [west + width / 2, (south + north) / 2];
view.squeeze = Math.max(0.05, Math.cos((view.y * Math.PI) / 180));
view.scale = Math.min(1e6, 0.9 * Math.min(innerWidth / width / view.squeeze, innerHeight / (north - south)));
element("#credit").hidden = !profile;
await loadRoads();
say("Click where to start. Drag to move, and scroll to zoom.");

export {};
