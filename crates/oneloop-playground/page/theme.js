// Light or dark: the reader's last choice, or else the system's.

import { byId } from "./dom.js";
import { change } from "./scene.js";

const KEY = "oneloop-theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** A browser may refuse storage, and the choice then lasts until a reload. @returns {Storage | undefined} */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

let choice = storage()?.getItem(KEY);

/** @returns {boolean} */
const isDark = () => (choice ? choice === "dark" : prefersDark.matches);

/** @returns {void} */
function showTheme() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  byId("theme").textContent = isDark() ? "Light theme" : "Dark theme";
}

/** The maps take their colours when they are drawn. @returns {void} */
function redraw() {
  showTheme();
  change();
}

byId("theme").addEventListener("click", () => {
  choice = isDark() ? "light" : "dark";
  redraw();
  storage()?.setItem(KEY, choice);
});
prefersDark.addEventListener("change", redraw);
showTheme();
