// The roads tab: choose two places, and watch a strategy spread.

import { call, latest } from "./api.js";
import { chooser } from "./chooser.js";
import { showDecision } from "./code.js";
import { byId, find, messageOf } from "./dom.js";
import { edit } from "./history.js";
import { Player } from "./player.js";
import { resultsTable, verdict } from "./results.js";
import { RoadMap } from "./roads-draw.js";
import { forgetComplaint, onPlaceTyped, showPlaces, suggestFrom } from "./roads-fields.js";
import { canFetch, fetchDrawing, onGraphOpened } from "./roads-files.js";
import { listen } from "./roads-input.js";
import { costHeading, graphName, movedWords, showAbout, showScale, showStreets, tripWords } from "./roads-words.js";
import { change, chosen, onChange, remember, runOf, scene } from "./scene.js";

/** @typedef {import("./roads-draw.js").Detail} Detail */
/** @typedef {import("./roads-draw.js").Drawing} Drawing */
/** @typedef {import("./roads-words.js").End} End */
/** @typedef {import("./scene.js").Place} Place */

/** The engine's words for a graph that it does not have, as after a restart. */
const GONE = "no longer open";
/** As shares of the drawing's sides. */
const FIRST_PLACES = [[0.18, 0.72], [0.82, 0.62]];

const canvas = find("#road-map", HTMLCanvasElement);
const complain = chooser("roads-chooser");
const player = new Player("roads-player", "roadsStep", draw, (length) => Math.max(10, length / 4));

/** @type {RoadMap | undefined} */
let map;
/** The engine's last reply, with what it was asked. @type {{ trip: string, strategy: string, ends?: End[], runs?: import("./api.js").Runs<Detail>, failure?: string } | undefined} */
let answer;
/** @type {number[] | undefined} */
let cross;
let isJustChosen = false;

/** Whether the scene's places and view were chosen on another graph. @returns {boolean} */
function isForeign() {
  const lacks = (/** @type {Place} */ place) => typeof place === "number" && place >= (map?.drawing.names.length ?? 0);
  return scene.graph ? scene.graph.fingerprint !== map?.drawing.fingerprint : scene.places.some(lacks);
}

/** As after an undo. @returns {boolean} whether the scene's graph is not the one shown, but was open before */
const isBackOnAnother = () => isForeign() && canFetch(scene.graph?.fingerprint);

/** @returns {Place[]} */
const places = () => (isForeign() ? [] : scene.places);
/** @returns {{ trip: string, strategy: string }} */
const question = () => ({ trip: JSON.stringify([map?.drawing.handle, places()]), strategy: JSON.stringify(chosen()) });
/** @returns {End[]} */
const ends = () => (answer?.trip === question().trip && answer.ends) || [];
/** @returns {typeof answer} */
const current = () => (answer?.trip === question().trip && answer.strategy === question().strategy ? answer : undefined);

/** @returns {import("./api.js").Run<Detail> | null} */
function currentRun() {
  const runs = current()?.runs;
  return runs ? runOf(runs, scene.strategy) : null;
}

/** @returns {void} */
function draw() {
  if (!map || canvas.clientWidth === 0) return;
  const points = places().map((place, index) => ends()[index]?.point ?? (Array.isArray(place) ? place : null));
  map.draw(points, currentRun()?.detail, player.step, cross);
  showScale(map);
}

/** @param {Drawing} drawing @returns {string} */
function words(drawing) {
  const [{ runs, failure } = {}, run] = [current(), currentRun()];
  if (isBackOnAnother()) return failure ?? "Loading the map…";
  if (isForeign()) {
    return `These places were chosen on another graph${scene.graph ? ` (${scene.graph.name})` : ""}, so they are not shown. Open that graph, or click two places on this one.`;
  }
  if (failure) return failure;
  if (ends().length === 1) return `From ${ends()[0].name}. Now click the goal.`;
  if (!run) return runs ? "" : "Searching…";
  const doubt = scene.graph ? [] : ["The link does not say which graph it was made on; on another these are other places."];
  return [tripWords(ends(), run, drawing), run.note ?? verdict(run), ...movedWords(ends(), drawing), ...doubt].join(" ");
}

/** @returns {void} */
function show() {
  const [runs, run] = [current()?.runs, currentRun()];
  byId("roads-verdict").textContent = map ? words(map.drawing) : answer?.failure ?? "Loading the map…";
  byId("roads-results").replaceChildren(map && runs ? resultsTable(runs, scene.strategy, costHeading(map.drawing)) : "");
  complain(runs?.complaint ?? null);
  showPlaces(places().map((place, index) => (typeof place === "string" ? place : ends()[index]?.name ?? "")));
  showStreets(run?.detail.streets ?? []);
  player.load(run?.detail.lines.length ?? 0);
}

/** @param {Drawing} drawing @returns {RoadMap} */
function showGraph(drawing) {
  map = new RoadMap(canvas, drawing);
  if (!isForeign()) map.view.state = scene.view;
  showAbout(drawing);
  suggestFrom(drawing);
  forgetComplaint();
  return map;
}

/** @param {RoadMap} on @param {Place[]} chosenPlaces @returns {Partial<import("./scene.js").Scene>} */
function placed({ drawing, view }, chosenPlaces) {
  const graph = { fingerprint: drawing.fingerprint, name: graphName(drawing) };
  return { places: chosenPlaces, graph, view: view.state, roadsStep: Infinity };
}

/** At nodes, since the point itself may be far from any road. @param {RoadMap} on @returns {Place[]} */
const firstPlaces = (on) => FIRST_PLACES.map((shares) =>
  on.drawing.points[on.nearestNode(shares.map((share, axis) => share * on.view.size[axis]))] ?? 0);

/** @param {string} graph @returns {Promise<{ ends?: End[], runs?: import("./api.js").Runs<Detail> }>} */
async function ask(graph) {
  const [from, to] = places();
  if (from === undefined) return {};
  if (to === undefined) return { ends: [await call("place", { graph, place: from })] };
  const reply = await call("roads", { graph, from, to, chosen: chosen() });
  return { ends: reply.ends, runs: reply };
}

/** @param {boolean} mayFetchAgain @returns {Promise<void>} */
async function answerScene(mayFetchAgain) {
  let asked = question();
  try {
    const on = map && !isBackOnAnother() ? map : showGraph(await fetchDrawing(scene.graph?.fingerprint));
    if (scene.places.length === 0 && !isForeign()) remember(placed(on, firstPlaces(on)));
    asked = question();
    answer = { ...asked, ...(await ask(on.drawing.handle)) };
  } catch (error) {
    answer = { ...asked, failure: messageOf(error) };
    if (!mayFetchAgain || !messageOf(error).includes(GONE)) return;
    // Even places from a link of version 1 are now known to belong to the graph that is gone.
    if (map) remember({ graph: scene.graph ?? placed(map, []).graph });
    map = undefined;
    await answerScene(false);
  }
}

const search = latest(async () => {
  if (current() && !current()?.failure && !isBackOnAnother()) return;
  await answerScene(true);
  show();
  if (!currentRun()) return;
  if (scene.roadsStep === Infinity && scene.tab === "roads") player.present();
  if (isJustChosen) byId("roads-verdict").scrollIntoView({ block: "nearest" });
  isJustChosen = false;
});

onChange(() => {
  if (scene.tab !== "roads") return player.pause();
  if (map && !isForeign()) map.view.state = scene.view;
  showDecision(byId("roads-decision"));
  show();
  search();
});

onGraphOpened((drawing, isSameFile) => {
  // A link may be waiting for its graph, which the first try at the options need not give.
  const isAwaited = scene.graph !== null && isForeign() && scene.graph.name.startsWith(drawing.title);
  const kept = isSameFile ? places().filter((place) => typeof place !== "number") : [];
  const opened = showGraph(drawing);
  if (isAwaited || (scene.graph && !isForeign())) return change();
  opened.view.state = [];
  edit(placed(opened, kept.length === 2 ? kept : firstPlaces(opened)));
});

onPlaceTyped(async (index, text) => {
  const on = map;
  if (!on || places()[index] === text) return;
  /** @type {End} */
  const { point } = await call("place", { graph: on.drawing.handle, place: text });
  if (point) on.view.reveal(point);
  const both = places().slice();
  both[Math.min(index, both.length)] = text;
  edit(placed(on, both));
});

listen(canvas, {
  move(move) {
    if (!map) return;
    move(map.view);
    if (!isForeign()) remember({ view: map.view.state });
    draw();
  },
  choose(pixel) {
    if (!map) return;
    const start = places().length === 1 && !current()?.failure ? places() : [];
    isJustChosen = true;
    forgetComplaint();
    edit(placed(map, [...start, map.view.toDrawing(pixel).map(Math.round)]));
  },
  point(pixel, isCross = false) {
    const [tip, names, before] = [byId("road-tip"), (pixel && map?.namesAt(pixel)) ?? [], cross];
    [tip.textContent, tip.hidden, cross] = [names.join("\n"), names.length === 0, isCross ? pixel : undefined];
    if (cross !== before) draw();
    if (!pixel) return;
    const left = pixel[0] < canvas.clientWidth / 2 ? pixel[0] + 14 : pixel[0] - tip.offsetWidth - 14;
    Object.assign(tip.style, { left: `${Math.max(left, 0)}px`, top: `${Math.max(pixel[1] - tip.offsetHeight - 10, 0)}px` });
  },
});
