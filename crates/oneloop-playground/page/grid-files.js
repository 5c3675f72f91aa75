// Where a map comes from and goes to: the presets and files.

import { call, latest } from "./api.js";
import { byId, find, make } from "./dom.js";
import { PRESETS } from "./presets.js";
import { changeTerrain, onChange, scene } from "./scene.js";

const MAX_FILE_BYTES = 1 << 20;

const preset = find("#preset", HTMLSelectElement);
const picker = find("#file", HTMLInputElement);
const presetCells = Object.entries(PRESETS).map(([name, terrain]) => ({ name, cells: terrain().cells }));

preset.append(make("option", { value: "", hidden: true }, "Your own"), ...presetCells.map(({ name }) => make("option", {}, name)));
preset.addEventListener("change", () => {
  const { mud, moves } = scene.terrain;
  changeTerrain({ ...PRESETS[preset.value](), mud, moves });
});
onChange(() => {
  const now = scene.terrain.cells;
  const same = presetCells.find(({ cells }) => cells.length === now.length && cells.every((cell, at) => cell === now[at]));
  preset.value = same?.name ?? "";
});

byId("load").addEventListener("click", () => picker.click());
picker.addEventListener("change", latest(async () => {
  const [file] = picker.files ?? [];
  picker.value = "";
  if (!file) return;
  if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is larger than 1 MiB, the playground's limit.`);
  const bytes = [...new Uint8Array(await file.arrayBuffer())];
  /** @type {import("./scene.js").Terrain} */
  const terrain = await call("read-map", { name: file.name, bytes });
  changeTerrain({ ...terrain, mud: scene.terrain.mud });
}));

byId("save").addEventListener("click", latest(async () => {
  const format = find("#format", HTMLSelectElement).value;
  /** @type {{ name: string, bytes: number[] }} */
  const { name, bytes } = await call("write-map", { terrain: scene.terrain, format });
  make("a", { href: URL.createObjectURL(new Blob([new Uint8Array(bytes)])), download: name }).click();
}));
