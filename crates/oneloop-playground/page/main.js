// The page around the tabs: which one shows, the theme and the link.

import { ARROWS, byId, notify } from "./dom.js";
import "./grid-tab.js";
import { fromFragment, toFragment } from "./link.js";
import "./puzzle-tab.js";
import "./roads-tab.js";
import { change, onChange, scene, TABS } from "./scene.js";

/** Browsers refuse a page that rewrites its address at every stroke of the brush. */
const LINK_DELAY_MS = 350;

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let linkTimer = 0;

/** Before the tabs hear of a change, so that their canvases have a size. @param {string} shown @returns {void} */
function reveal(shown) {
  for (const tab of TABS) {
    byId(tab).hidden = tab !== shown;
    byId(`tab-${tab}`).setAttribute("aria-selected", String(tab === shown));
    byId(`tab-${tab}`).tabIndex = tab === shown ? 0 : -1;
  }
}

/** @param {string} tab @returns {void} */
function openTab(tab) {
  reveal(tab);
  byId(`tab-${tab}`).focus();
  change({ tab });
}

/** @param {boolean} isDark @returns {void} */
function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  byId("theme").textContent = isDark ? "Light theme" : "Dark theme";
  change();
}

/** @returns {void} */
function followLink() {
  try {
    Object.assign(scene, fromFragment(location.hash));
  } catch (error) {
    notify(error);
  }
  reveal(scene.tab);
  change();
}

/** @returns {void} */
const writeLink = () => history.replaceState(null, "", toFragment(scene));

TABS.forEach((tab, index) => {
  byId(`tab-${tab}`).addEventListener("click", () => openTab(tab));
  byId(`tab-${tab}`).addEventListener("keydown", ({ key }) => {
    const [turn] = ARROWS[key] ?? [0];
    if (turn) openTab(TABS[(index + turn + TABS.length) % TABS.length]);
  });
});
byId("theme").addEventListener("click", () => setTheme(document.documentElement.dataset.theme !== "dark"));
byId("copy-link").addEventListener("click", () => {
  writeLink();
  navigator.clipboard.writeText(location.href).then(
    () => notify("The link to this scene is copied."),
    () => notify("Copy the link from the address bar."),
  );
});
prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));
addEventListener("hashchange", followLink);
addEventListener("resize", () => change());

followLink();
setTheme(prefersDark.matches);
onChange(() => {
  clearTimeout(linkTimer);
  linkTimer = setTimeout(writeLink, LINK_DELAY_MS);
});
