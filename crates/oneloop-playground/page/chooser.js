// The choice of strategy, with the field for a priority of one's own.

import { byId, fill, find, make, radios } from "./dom.js";
import { change, onChange, scene, STRATEGIES } from "./scene.js";

/**
 * @param {string} id of the element to fill
 * @returns {(complaint: string | null) => void} shows what is wrong with the priority
 */
export function chooser(id) {
  const host = byId(id);
  fill(host, "chooser");
  const choices = Object.entries(STRATEGIES).map(([value, label]) =>
    make("label", {}, make("input", { type: "radio", name: id, value }), make("span", {}, label)));
  find(".segments", HTMLElement, host).append(...choices);
  const showStrategy = radios(id, (strategy) => change({ strategy }));

  const field = find(".own input", HTMLInputElement, host);
  field.addEventListener("input", () => change({ priority: field.value }));
  onChange(() => {
    showStrategy(scene.strategy);
    find(".own", HTMLElement, host).hidden = scene.strategy !== "own";
    if (field.value !== scene.priority) field.value = scene.priority;
  });
  return (complaint) => {
    find(".complaint", HTMLElement, host).textContent = complaint;
    field.setAttribute("aria-invalid", String(complaint !== null));
  };
}
