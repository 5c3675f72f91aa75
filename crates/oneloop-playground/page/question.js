// A reader's doubt, with a control for each setting that would decide it.

import { Refusal } from "./api.js";
import { make, messageOf } from "./dom.js";

/** By its name, each setting that the visitor has chosen. @typedef {Record<string, string | true>} Answers */
/** @typedef {(name: string, value: string | true) => void} OnAnswer */

/** @param {import("./api.js").Setting} setting @param {OnAnswer} onAnswer @returns {HTMLElement} */
function control({ name, value, meaning }, onAnswer) {
  const words = name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
  const hint = make("span", { className: "quiet" }, meaning);
  if (value === "on" || "exactly" in value) {
    const onclick = () => onAnswer(name, value === "on" || value.exactly);
    return make("div", { className: "row" }, make("button", { type: "button", onclick }, value === "on" ? words : `${words}: ${value.exactly}`), hint);
  }
  const field = make("input", { type: "text", size: 12, required: true, spellcheck: false, placeholder: value.any.toLowerCase() });
  const form = make("form", { className: "row" }, make("label", {}, `${words} `, field), make("button", {}, "Read again"), hint);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onAnswer(name, field.value.trim());
  });
  return form;
}

/**
 * Shows in `host` the question that `error` asks, if a setting would cure it.
 * @param {HTMLElement} host
 * @param {unknown} error
 * @param {OnAnswer} onAnswer
 * @returns {boolean} whether it does
 */
export function ask(host, error, onAnswer) {
  if (!(error instanceof Refusal)) return false;
  host.replaceChildren(make("p", {}, messageOf(error)), ...error.settings.map((setting) => control(setting, onAnswer)));
  host.scrollIntoView({ block: "nearest" });
  return true;
}
