// The choice of strategy, with the field for a priority of one's own.

import { call, latest } from "./api.js";
import { byId, fill, find, make, radios } from "./dom.js";
import { change, onChange, scene, STRATEGIES } from "./scene.js";

const RULES = "Of equals the costlier comes first, a second route counts only if it is cheaper, and no state is expanded twice.";
const LIKE_A_STAR = `This is A*'s priority, but the counts can differ. Of equals, A* on the grid takes the newest, and your line
  the costlier: add - order / 1000000 to do the same. A* may also expand a state again. Your line never does, so it proves nothing.`;
/** A strategy is more than its priority. @type {Map<string, string>} */
const DIFFERENCES = new Map([
  ["steps", `This is breadth-first's priority, but the counts can differ. Of equals its queue gives the oldest, and your
    line the costlier. It also refuses a cheaper route with more steps, which your line takes.`],
  ["-order", `This is depth-first's priority, but the counts can differ. When a second route reaches a waiting state,
    depth-first keeps the newer and moves it to the top. Your line keeps the cheaper.`],
  ["cost+estimate", LIKE_A_STAR],
  ["estimate+cost", LIKE_A_STAR],
]);

/**
 * Only an expression that can be read enters the scene, so a typo disturbs nothing.
 * @param {string} id of the element to fill
 * @returns {(complaint: string | null) => void} shows why the scene's priority could not run
 */
export function chooser(id) {
  const host = byId(id);
  fill(host, "chooser");
  const choices = Object.entries(STRATEGIES).map(([value, label]) =>
    make("label", {}, make("input", { type: "radio", name: id, value }), make("span", {}, label)));
  find(".segments", HTMLElement, host).append(...choices);
  const showStrategy = radios(id, (strategy) => change({ strategy }));

  const field = find(".own input", HTMLInputElement, host);
  let [accepted, typo, fault] = /** @type {(string | null)[]} */ ([null, null, null]);
  const showComplaint = () => {
    const complaint = typo ? `${typo} The search shown is still by ${scene.priority}` : fault;
    find(".complaint", HTMLElement, host).textContent = complaint;
    field.setAttribute("aria-invalid", String(complaint !== null));
  };
  field.addEventListener("input", latest(async () => {
    const priority = field.value;
    /** @type {string | null} */
    const complaint = await call("priority", { priority });
    if (priority !== field.value) return;
    typo = complaint && (complaint.endsWith("?") ? complaint : `${complaint}.`);
    if (!typo) change({ priority: (accepted = priority) });
    showComplaint();
  }));
  onChange(() => {
    showStrategy(scene.strategy);
    find(".own", HTMLElement, host).hidden = scene.strategy !== "own";
    find(".rules", HTMLElement, host).textContent = DIFFERENCES.get(scene.priority.toLowerCase().replace(/[\s()]/g, "")) ?? RULES;
    if (accepted !== scene.priority) [field.value, accepted, typo] = [scene.priority, scene.priority, null];
    showComplaint();
  });
  return (complaint) => {
    fault = complaint;
    showComplaint();
  };
}
