// What stands around the road map: its name, legend and scale, and the route in words.

import { byId, make, number } from "./dom.js";
import { ROAD_STYLES } from "./roads-draw.js";
import { lengthWords, measures, roundDown } from "./units.js";

/** @typedef {import("./roads-draw.js").Drawing} Drawing */
/** @typedef {{ name: string, point: number[] | null, text: string, snapped: number }} End */

const MOST_SCALE_PIXELS = 110;
/** An end that lies farther than this many metres from where it was asked for is remarked on. */
const FAR_METRES = 50;

/** @param {Drawing} drawing @returns {string} */
export const graphName = ({ title, profile, weight }) => [title, profile, weight !== "cost" && `by ${weight}`].filter(Boolean).join(", ");

/** @param {Drawing} drawing @returns {string} */
export const costHeading = ({ cost_unit: unit, weight }) => (unit || weight !== "cost" ? `Cost (${unit ?? weight})` : "Cost");

/** @param {Drawing} drawing @returns {void} */
export function showAbout(drawing) {
  const styles = ROAD_STYLES.filter(({ classes }) => drawing.classes.some((kind) => classes.includes(kind)));
  const keys = styles.reverse().map(({ colour, label }) => make("li", {}, make("i", { className: `key road ${colour}` }), label));
  byId("road-classes").replaceChildren(...keys);
  byId("roads-title").textContent = graphName(drawing);
  byId("osm-credit").hidden = drawing.profile === null;
}

/** @param {import("./roads-draw.js").RoadMap} map @returns {void} */
export function showScale({ drawing, view }) {
  const perPixel = drawing.unit_length / view.scale;
  const length = roundDown(MOST_SCALE_PIXELS * perPixel);
  byId("scale").textContent = drawing.is_in_metres ? lengthWords(length) : `${Number(length.toPrecision(1))} units`;
  byId("scale").style.width = `${length / perPixel}px`;
}

/** @param {End[]} ends @param {import("./api.js").Run<import("./roads-draw.js").Detail>} run @param {Drawing} drawing @returns {string} */
export function tripWords([from, to], { detail, cost }, drawing) {
  const parts = cost === null ? [] : measures(detail);
  if (cost !== null && !drawing.cost_unit) parts.push(`${drawing.weight} ${number(cost)}`);
  return `From ${from.name} to ${to.name}${parts.length > 0 ? ": " : ""}${parts.join(", ")}.`;
}

/** @param {End[]} ends @param {Drawing} drawing @returns {string[]} */
export const movedWords = (ends, drawing) => ends.flatMap(({ snapped }, index) =>
  (drawing.is_in_metres && snapped > FAR_METRES ? `${"SG"[index]} moved ${lengthWords(snapped)} to reach a road.` : []));

/** @param {import("./roads-draw.js").Street[]} streets @returns {void} */
export function showStreets(streets) {
  const items = streets.map((street) =>
    make("li", {}, street.name || "an unnamed road", " ", make("span", { className: "quiet" }, measures(street).join(", ") || number(street.cost))));
  byId("streets").replaceChildren(...items);
  byId("streets-part").hidden = items.length === 0;
}
