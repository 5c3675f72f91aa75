// Where a map comes from and goes to: the presets and files.

import { call, latest } from "./api.js";
import { byId, find, make, messageOf, notify } from "./dom.js";
import { edit, editTerrain } from "./history.js";
import { fromFields, toFields } from "./link.js";
import { PRESETS } from "./presets.js";
import { ask } from "./question.js";
import { onChange, scene } from "./scene.js";

const MAX_FILE_BYTES = 1 << 20;
/** The key of a scene file, under which stand the fields of a link. */
const SCENE_KEY = "oneloop-playground";
/** @type {Record<string, string>} */
const KEEPS = {
  scene: "A scene file keeps everything, and only this page opens it.",
  letters: "Letters drop the directions, the cost of mud, and an S or G on a cell that costs more than 1.",
  numbers: "Numbers drop S, G and the directions, and turn mud into a fixed cost.",
  "moving-ai": "Moving AI keeps only the walls, and loads with 8 directions.",
  png: "PNG keeps only the walls, and loads with 8 directions.",
};

const preset = find("#preset", HTMLSelectElement);
const picker = find("#file", HTMLInputElement);
const format = find("#format", HTMLSelectElement);
const presetCells = Object.entries(PRESETS).map(([name, terrain]) => ({ name, cells: terrain().cells }));

preset.append(make("option", { value: "", hidden: true }, "Your own"), ...presetCells.map(({ name }) => make("option", {}, name)));
preset.addEventListener("change", () => {
  const { mud, moves } = scene.terrain;
  editTerrain({ ...PRESETS[preset.value](), mud, moves });
});
onChange(() => {
  const now = scene.terrain.cells;
  const same = presetCells.find(({ cells }) => cells.length === now.length && cells.every((cell, at) => cell === now[at]));
  preset.value = same?.name ?? "";
});

/** @param {File} file @returns {Promise<boolean>} */
export const isScene = async (file) => file.size <= MAX_FILE_BYTES && (await file.text()).includes(`"${SCENE_KEY}"`);

/** @param {File} file @param {import("./question.js").Answers} settings @returns {Promise<void>} */
async function load(file, settings) {
  if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is larger than 1 MiB, the playground's limit.`);
  if (await isScene(file)) return edit(sceneIn(file.name, await file.text()));
  const bytes = [...new Uint8Array(await file.arrayBuffer())];
  /** @type {import("./scene.js").Terrain & { warnings: string[] }} */
  const { warnings, ...terrain } = await call("read-map", { name: file.name, bytes, settings });
  editTerrain({ ...terrain, mud: scene.terrain.mud });
  if (warnings.length > 0) notify(new Error(warnings.join("\n")));
}

/** @param {string} name @param {string} text @returns {import("./scene.js").Scene} */
function sceneIn(name, text) {
  try {
    return fromFields(JSON.parse(text)[SCENE_KEY]);
  } catch (error) {
    const cause = error instanceof SyntaxError ? "This scene is damaged or cut short." : messageOf(error);
    throw new Error(`${name}: ${cause.replace("This link", "This scene")}`, { cause: error });
  }
}

/** @param {File[]} files @param {import("./question.js").Answers} settings @returns {void} */
export function loadMap([file], settings = {}) {
  if (!file) return;
  const question = byId("map-question");
  question.replaceChildren();
  latest(() => load(file, settings).catch((error) => {
    if (!ask(question, error, (name, value) => loadMap([file], { ...settings, [name]: value }))) throw error;
  }))();
}

/** @param {string} name @param {BlobPart} content @returns {void} */
function download(name, content) {
  make("a", { href: URL.createObjectURL(new Blob([content])), download: name }).click();
}

/** @returns {Promise<void>} */
async function save() {
  if (format.value === "scene") return download("scene.json", `${JSON.stringify({ [SCENE_KEY]: toFields(scene) }, null, 2)}\n`);
  /** @type {{ name: string, bytes: number[], drops: string[] }} */
  const { name, bytes, drops } = await call("write-map", { terrain: scene.terrain, format: format.value });
  download(name, new Uint8Array(bytes));
  if (drops.length === 0) return notify(`${name} holds the whole map.`);
  notify(new Error(`${name} does not hold ${new Intl.ListFormat("en", { type: "disjunction" }).format(drops)}. A scene file keeps everything.`));
}

/** @returns {void} */
function showKeeps() {
  byId("keeps").textContent = KEEPS[format.value];
}

byId("load").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  loadMap([...(picker.files ?? [])]);
  picker.value = "";
});
byId("save").addEventListener("click", latest(save));
format.addEventListener("change", showKeeps);
showKeeps();
