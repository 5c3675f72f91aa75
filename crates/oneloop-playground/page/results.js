// Runs in words and in a table.

import { make, number } from "./dom.js";
import { runOf, STRATEGIES } from "./scene.js";

/** @param {import("./api.js").Run<unknown>} run @returns {string} */
export function verdict({ status, optimal, expanded }) {
  if (status === "limit") return `It gave up after ${number(expanded)} expansions, the playground's limit.`;
  if (status === "unsolvable") return "The frontier ran empty, so there is no route.";
  return optimal ? "Found, and proved the cheapest." : "Found, with no proof that it is the cheapest.";
}

/** @param {import("./api.js").Runs<unknown>} runs @param {string} chosen @returns {HTMLTableElement} */
export function resultsTable(runs, chosen) {
  const headings = ["Strategy", "Expanded", "Steps", "Cost"].map((heading) => make("th", {}, heading));
  const rows = Object.entries(STRATEGIES).flatMap(([strategy, label]) => {
    const run = runOf(runs, strategy);
    if (!run) return [];
    const cost = { solved: number(run.cost), unsolvable: "no route", limit: "gave up" }[run.status];
    const cells = [number(run.expanded), number(run.steps), cost].map((cell) => make("td", {}, cell));
    return make("tr", { className: strategy === chosen ? "chosen" : "" }, make("th", {}, label), ...cells);
  });
  return make("table", { className: "results" }, make("thead", {}, make("tr", {}, ...headings)), make("tbody", {}, ...rows));
}
