// Which tab shows. It hears of a change before the tabs do, so that their canvases have a size.

import { ARROWS, byId } from "./dom.js";
import { change, onChange, scene, TABS } from "./scene.js";

/** @param {string} tab @returns {void} */
function openTab(tab) {
  change({ tab });
  byId(`tab-${tab}`).focus();
}

onChange(() => {
  for (const tab of TABS) {
    byId(tab).hidden = tab !== scene.tab;
    byId(`tab-${tab}`).setAttribute("aria-selected", String(tab === scene.tab));
    byId(`tab-${tab}`).tabIndex = tab === scene.tab ? 0 : -1;
  }
});

TABS.forEach((tab, index) => {
  byId(`tab-${tab}`).addEventListener("click", () => openTab(tab));
  byId(`tab-${tab}`).addEventListener("keydown", ({ key }) => {
    const [turn] = ARROWS[key] ?? [0];
    if (turn) openTab(TABS[(index + turn + TABS.length) % TABS.length]);
  });
});
