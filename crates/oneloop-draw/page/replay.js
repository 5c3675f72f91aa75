/**
 * @typedef {{kind: "reach", state: number, parent: number | null, action: string, cost: string}} Reach
 * @typedef {Reach | {kind: "enqueue", priority: number} | {kind: "expand", state: number}} SearchEvent
 */

export {};

const MOST_CARDS = 60;
const MILLISECONDS_A_STEP = 500;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{states: string[], events: SearchEvent[], is_cut_off: boolean}} */
const replay = JSON.parse(element("replay").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (element("step"));
const steps = replay.events.filter((event) => event.kind === "expand").length;

/**
 * The search as it stands after some expansions.
 * @param {number} expansions
 */
function searchAfter(expansions) {
  /** @type {Map<number, Reach>} */
  const routes = new Map();
  /** @type {Map<number, number>} Each waiting state's priority. */
  const frontier = new Map();
  /** @type {number[]} */
  let successors = [];
  let expanded = -1;
  let left = expansions;
  let reached = -1;
  for (const event of replay.events) {
    if (event.kind === "reach") {
      reached = event.state;
      routes.set(reached, event);
      successors.push(reached);
    } else if (event.kind === "enqueue") {
      frontier.set(reached, event.priority);
    } else if (left-- > 0) {
      [expanded, successors] = [event.state, []];
      frontier.delete(expanded);
    } else {
      break;
    }
  }
  return { routes, frontier, successors, expanded };
}

/**
 * @param {number} state
 * @param {string[]} facts
 * @param {boolean} isNew
 */
function card(state, facts, isNew) {
  const figure = document.createElement("figure");
  figure.classList.toggle("new", isNew);
  figure.appendChild(document.createElement("pre")).textContent = replay.states[state] ?? "";
  figure.appendChild(document.createElement("figcaption")).textContent = facts.filter(Boolean).join(", ");
  return figure;
}

/**
 * The actions from the start to a state.
 * @param {Map<number, Reach>} routes
 * @param {number} state
 */
function actionsTo(routes, state) {
  const actions = [];
  for (let route = routes.get(state); route && route.parent !== null; route = routes.get(route.parent)) {
    if (actions.unshift(route.action) > routes.size) break;
  }
  return actions;
}

/** @param {number} wanted */
function show(wanted) {
  const step = Math.max(0, Math.min(steps, wanted));
  const { routes, frontier, successors, expanded } = searchAfter(step);
  const cost = (/** @type {number} */ state) => `cost ${routes.get(state)?.cost}`;
  const waiting = [...frontier].sort((a, b) => a[1] - b[1]).slice(0, MOST_CARDS);
  const actions = actionsTo(routes, expanded);
  slider.value = String(step);
  element("position").textContent = `expansion ${step} of ${steps}`;
  element("expanded").replaceChildren(step > 0 ? card(expanded, [cost(expanded)], false) : "Nothing yet.");
  element("route").textContent = actions.length > 0 ? `Reached by: ${actions.join(", ")}` : "";
  element("successors").replaceChildren(
    ...successors
      .slice(0, step > 0 ? MOST_CARDS : 0)
      .map((state) => card(state, [routes.get(state)?.action ?? "", cost(state)], true)),
  );
  element("waiting").textContent = `${frontier.size} waiting`;
  element("frontier").replaceChildren(
    ...waiting.map(([state, priority]) =>
      card(state, [`priority ${Number(priority.toPrecision(6))}`, cost(state)], successors.includes(state)),
    ),
  );
}

let timer = 0;

/** @param {boolean} isPlaying */
function play(isPlaying) {
  window.clearInterval(timer);
  const advance = () => (slider.valueAsNumber < steps ? show(slider.valueAsNumber + 1) : play(false));
  timer = isPlaying ? window.setInterval(advance, MILLISECONDS_A_STEP) : 0;
  element("play").textContent = isPlaying ? "Pause" : "Play";
}

slider.max = String(steps);
slider.addEventListener("input", () => show(slider.valueAsNumber));
element("back").addEventListener("click", () => show(slider.valueAsNumber - 1));
element("next").addEventListener("click", () => show(slider.valueAsNumber + 1));
element("play").addEventListener("click", () => play(timer === 0));
element("cut-off").hidden = !replay.is_cut_off;
show(0);
