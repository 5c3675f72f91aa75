// The page around the tabs: the link, and files that are dropped on it.

import "./tabs.js";
import "./theme.js";
import { call, latest } from "./api.js";
import "./blocks-tab.js";
import { byId, notify } from "./dom.js";
import { isScene, loadMap } from "./grid-files.js";
import "./grid-tab.js";
import { edit } from "./history.js";
import { fromFields, toFragment } from "./link.js";
import "./puzzle-tab.js";
import { isGraph, openFiles } from "./roads-files.js";
import "./roads-tab.js";
import { change, onRemember, scene } from "./scene.js";

/** Browsers refuse a page that rewrites its address at every stroke of the brush. */
const LINK_DELAY_MS = 350;

let linkTimer = 0;

/** @param {(linked: import("./scene.js").Scene) => void} open @returns {boolean} whether the address held a scene */
function followLink(open) {
  if (location.hash.length <= 1) return false;
  try {
    open(fromFields(location.hash.slice(1)));
  } catch (error) {
    notify(error);
    return false;
  }
  byId(`${scene.tab}-scene`).scrollIntoView();
  return true;
}

/** @returns {void} */
const writeLink = () => history.replaceState(null, "", toFragment(scene));

byId("copy-link").addEventListener("click", async () => {
  writeLink();
  try {
    await navigator.clipboard.writeText(location.href);
    notify("The link to this scene is copied.");
  } catch {
    notify("Copy the link from the address bar.");
  }
});
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  if (files.some(isGraph)) return openFiles(files);
  latest(async () => (scene.tab === "grid" || (await isScene(files[0])) ? loadMap : openFiles)(files))();
});

/** @type {string} */
const tab = await call("opening-tab");
history.scrollRestoration = "manual";
byId("loading").hidden = true;
if (!followLink(change)) change({ tab });
addEventListener("hashchange", () => followLink(edit));
addEventListener("resize", () => change());
onRemember(() => {
  clearTimeout(linkTimer);
  linkTimer = setTimeout(writeLink, LINK_DELAY_MS);
});
