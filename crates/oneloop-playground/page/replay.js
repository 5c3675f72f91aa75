// Reads a recording of the engine's search up to some step. It decides nothing.

/**
 * `entry` is by place: the newest entry that the place has had in the frontier, or -1.
 * `waiting` is the entries in the frontier, in the order in which they would come out.
 * @typedef {{ entry: Int32Array, waiting: number[] }} Moment
 */

/**
 * @param {import("./api.js").Recording} recording
 * @param {number[]} taken the places in the order in which they came out of the frontier
 * @param {number} places how many there are
 * @param {number} step how many have come out
 * @returns {Moment}
 */
export function momentAt({ entries }, taken, places, step) {
  const entry = new Int32Array(places).fill(-1);
  for (let index = 0; entries.step[index] <= step; index++) entry[entries.place[index]] = index;
  const turn = new Int32Array(places).fill(taken.length);
  taken.forEach((place, index) => (turn[place] = index));

  /** @param {number} index @returns {number} */
  const turnOf = (index) => turn[entries.place[index]];
  const waiting = [...entry.filter((index) => index >= 0 && turnOf(index) >= step)];
  waiting.sort((a, b) =>
    Number(turnOf(b) === step && step < taken.length) - Number(turnOf(a) === step && step < taken.length) ||
    entries.priority[a] - entries.priority[b] || turnOf(a) - turnOf(b) || a - b);
  return { entry, waiting };
}

/**
 * The route by which a place is reached at that moment, from the start.
 * @param {import("./api.js").Entries} entries
 * @param {Moment} moment
 * @param {number} place
 * @returns {number[]}
 */
export function routeTo(entries, { entry }, place) {
  const route = [place];
  while (entries.parent[entry[place]] !== place) route.push((place = entries.parent[entry[place]]));
  return route.reverse();
}
