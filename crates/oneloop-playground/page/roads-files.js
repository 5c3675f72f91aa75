// Where a graph comes from: the engine's own, or the reader's files.

import { call, latest } from "./api.js";
import { byId, find, messageOf, notify } from "./dom.js";
import { ask } from "./question.js";
import { change } from "./scene.js";

/** @typedef {import("./roads-draw.js").Drawing} Drawing */

const MAX_BYTES = 64 << 20;
const NODES_NAME = /\.co(\.gz)?$|node/i;
/** A table or a JSON file might also be a map or a scene for the grid. */
const GRAPH_NAME = /\.(osm|pbf|graphml|geojson|gml|dot|gv|gr|co|net|tntp|toml|edgelist|index)(\.gz|\.bz2)?$/i;

const picker = find("#graph-file", HTMLInputElement);
const options = find("#graph-options", HTMLFormElement);
const profile = find("#profile", HTMLSelectElement);
const weight = find("#weight", HTMLInputElement);
const undirected = find("#undirected", HTMLInputElement);

/** The answers about these files that the form has no place for. A switch has no value. @type {[string, string | null][]} */
let answers = [];
/** The latest that were given, whether or not they could be read. @type {File[]} */
let files = [];
/** Those that were read last. @type {File[] | undefined} */
let opened;
/** By fingerprint, what opened each graph of this visit; null for the engine's own. @type {Map<string | undefined, Blob | null>} */
const requests = new Map();
/** @type {(drawing: Drawing, isSameFile: boolean) => void} */
let onOpened = () => {};

/** @param {File} file @returns {boolean} */
export const isGraph = (file) => GRAPH_NAME.test(file.name);

/** @param {string | undefined} fingerprint @returns {boolean} */
export const canFetch = (fingerprint) => requests.has(fingerprint);

/** @param {string | undefined} fingerprint @returns {Promise<Drawing>} that graph if it is the reader's, and else the engine's own */
export async function fetchDrawing(fingerprint) {
  const request = requests.get(fingerprint);
  if (request) return call("open-graph", request);
  /** @type {Drawing} */
  const drawing = await call("road-map");
  // A server that was started again may have another graph.
  requests.delete(fingerprint);
  requests.set(drawing.fingerprint, null);
  return drawing;
}

/** A line of JSON, and then the files' bytes. @returns {Promise<Blob>} */
async function filesAsRequest() {
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_BYTES) throw new Error("The playground opens graphs of up to 64 MiB; `oneloop route` takes larger ones.");
  const nodes = files.length > 1 ? files.find((file) => NODES_NAME.test(file.name)) : undefined;
  const [graph, ...others] = files.filter((file) => file !== nodes);
  if (others.length > 0) throw new Error("Open one graph, or one with its nodes in a .co file or a table that has `node` in its name.");
  const heading = {
    graph: graph.name, graph_bytes: graph.size, nodes: nodes?.name, profile: profile.value || undefined,
    settings: [...answers, ...(undirected.checked ? [["undirected", null]] : []), ...(weight.value.trim() ? [["weight", weight.value.trim()]] : [])],
  };
  const contents = await Promise.all([graph, nodes ?? new Blob()].map((file) => file.arrayBuffer()));
  return new Blob([JSON.stringify(heading), "\n", ...contents]);
}

/** @type {import("./question.js").OnAnswer} */
function answer(name, value) {
  if (name === "weight") weight.value = String(value);
  else if (name === "undirected") undirected.checked = true;
  else answers.push([name, value === true ? null : value]);
  open();
}

const open = latest(async () => {
  const [given, status] = [files, byId("graph-status")];
  status.textContent = `Reading ${given[0].name}…`;
  byId("graph-question").replaceChildren();
  try {
    const asked = await filesAsRequest();
    /** @type {Drawing} */
    const drawing = await call("open-graph", asked);
    const isSameFile = opened === given;
    opened = given;
    requests.set(drawing.fingerprint, asked);
    byId("profile-choice").hidden = drawing.profile === null;
    status.textContent = drawing.warnings.join("\n");
    onOpened(drawing, isSameFile);
  } catch (error) {
    const isAsked = ask(byId("graph-question"), error, answer);
    status.textContent = isAsked ? "" : messageOf(error);
    if (!isAsked) notify(error);
  }
});

/** @param {File[]} given a graph, perhaps with its nodes @returns {void} */
export function openFiles(given) {
  if (given.length === 0) return;
  files = given;
  answers = [];
  options.reset();
  options.hidden = false;
  change({ tab: "roads" });
  open();
}

/** @param {typeof onOpened} listener @returns {void} */
export function onGraphOpened(listener) {
  onOpened = listener;
}

byId("open-graph").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  openFiles([...(picker.files ?? [])]);
  picker.value = "";
});
options.addEventListener("change", open);
options.addEventListener("submit", (event) => event.preventDefault());
