// The two fields in which places are found by name.

import { latest } from "./api.js";
import { byId, find, make, messageOf, showText } from "./dom.js";

const MOST_SUGGESTIONS = 20;

const fields = ["#from", "#to"].map((id) => find(id, HTMLInputElement));
/** @type {{ name: string, key: string }[]} */
let known = [];

/** @param {import("./roads-draw.js").Drawing} drawing @returns {void} */
export function suggestFrom({ listed, streets, names, profile }) {
  const all = new Set([...listed, ...streets, ...(profile ? [] : names)]);
  known = [...all].filter(Boolean).map((name) => ({ name, key: name.toLowerCase() }));
}

/** @param {string} typed @returns {string[]} those that begin with it, and then those that hold it */
function suggestions(typed) {
  const wanted = typed.trim().toLowerCase();
  const holding = known.filter(({ key }) => key.includes(wanted));
  const ranked = [...holding.filter(({ key }) => key.startsWith(wanted)), ...holding.filter(({ key }) => !key.startsWith(wanted))];
  return ranked.slice(0, MOST_SUGGESTIONS).map(({ name }) => name);
}

/** @param {string[]} names of the start and the goal @returns {void} */
export function showPlaces(names) {
  fields.forEach((field, index) => showText(field, names[index] ?? ""));
}

/** @returns {void} */
export function forgetComplaint() {
  byId("place-complaint").textContent = "";
}

/** @param {(index: number, text: string) => Promise<void>} take fails if there is no such place @returns {void} */
export function onPlaceTyped(take) {
  fields.forEach((field, index) => {
    field.addEventListener("input", () => byId("place-names").replaceChildren(...suggestions(field.value).map((value) => make("option", { value }))));
    const submit = latest(async () => {
      const text = field.value.trim();
      byId("place-complaint").textContent = text && (await take(index, text).then(() => "", messageOf));
    });
    field.addEventListener("change", submit);
    // The name of a clicked street is no change, but asks for another place on it.
    field.addEventListener("keydown", ({ key }) => key === "Enter" && submit());
  });
}
