import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { at, serve } from "./stage.js";

let server;
before(async () => (server = await serve("--max-coordinates", "20", "--max-cells", "100")));
after(() => server.stop());

const two = at([0.5, 0], [20, 25.5]);
const four = at([0.5, 0], [20, 25.5], [3, 9.5], [28.5, 2]);
const sum = (numbers) => numbers.reduce((a, b) => a + b);
const near = (a, b, within) => assert.ok(Math.abs(a - b) <= within, `${a} is not ${b}`);

test("annotations have a value for each segment of the full line", async () => {
  const { routes: [route] } = await server.ask(`route/v1/car/${two}?annotations=true&overview=full&geometries=geojson`);
  const { nodes, distance, speed } = route.legs[0].annotation;
  const points = route.geometry.coordinates.length;
  assert.deepEqual([nodes.length, distance.length, speed.length], [points, points - 1, points - 1]);
  near(sum(distance), route.distance, 0.1);
  const { routes: [simple] } = await server.ask(`route/v1/car/${two}.json?geometries=geojson`);
  assert.ok(simple.geometry.coordinates.length < points);
  assert.deepEqual(simple.geometry.coordinates.at(-1), [8.02, 47.0255]);
});

test("a polyline of six decimals serves as coordinates", async () => {
  const { routes: [route] } = await server.ask(`route/v1/car/${two}?geometries=polyline6`);
  const again = await server.ask(`route/v1/car/polyline6(${encodeURIComponent(route.geometry)})`);
  near(again.routes[0].distance, route.distance, 1);
});

test("options change the route as they say", async () => {
  const length = async (places, options) => (await server.ask(`route/v1/car/${at(...places)}?${options}`)).routes[0].distance;
  const [back, there] = [[[5.5, 5], [5.2, 5]], [[5, 5], [5.5, 5], [5, 5]]];
  assert.ok((await length(back, "bearings=90,10;")) > 5 * (await length(back, "bearings=;")));
  assert.ok((await length(there, "continue_straight=true")) > 1.9 * (await length(there, "continue_straight=false")));
  const merged = await server.ask(`route/v1/car/${four}?waypoints=0;3&steps=true`);
  assert.deepEqual([merged.waypoints.length, merged.routes[0].legs.length], [2, 1]);
  const { routes } = await server.ask(`route/v1/car/${two}?alternatives=2`);
  assert.ok(routes.length === 3 && routes[0].weight <= routes[1].weight);
  assert.equal((await server.ask(`route/v1/car/${two}?skip_waypoints=true`)).waypoints, undefined);
});

test("a table and a trip agree with routes", async () => {
  const table = await server.ask(`table/v1/car/${four};${at([60.5, 0])}?sources=0;4&annotations=distance,duration`);
  const { routes: [route] } = await server.ask(`route/v1/car/${two}`);
  assert.deepEqual([table.durations[0][1], table.distances[0][1], table.durations[0][4], table.distances[1][4]], [route.duration, route.distance, null, 0]);
  const trip = await server.ask(`trip/v1/car/${four}?roundtrip=false&source=first&destination=last`);
  assert.deepEqual([trip.waypoints.map((stop) => stop.waypoint_index), trip.trips[0].legs.length, trip.optimal], [[0, 2, 1, 3], 3, true]);
});

test("an isochrone has its widest band first", async () => {
  const { type, features } = await server.ask(`isochrone/v1/car/${at([15, 15])}?within=30,90`);
  const east = ({ geometry }) => Math.max(...geometry.coordinates.flat(2).map(([x]) => x));
  assert.deepEqual([type, features.map((band) => band.properties.within)], ["FeatureCollection", [90, 30]]);
  assert.ok(east(features[0]) > east(features[1]) && east(features[1]) > 8.017);
});

test("what it lacks or cannot do is refused by name", async () => {
  for (const [path, code, word] of [
    ["nowhere", "InvalidUrl", "path"],
    [`match/v1/car/${two}`, "InvalidService", "match"],
    [`route/v2/car/${two}`, "InvalidVersion", "v2"],
    ["route/v1/car/8,47;x", "InvalidQuery", "coordinates"],
    ["route/v1/car/8,47;8,NaN", "InvalidValue", "coordinate 1"],
    [`route/v1/car/${two}.flatbuffers`, "InvalidOptions", "flatbuffers"],
    [`route/v1/car/${two}?exclude=toll`, "InvalidQuery", "exclude"],
    [`route/v1/car/${two}?approaches=curb;`, "InvalidQuery", "approaches"],
    [`route/v1/car/${two}?annotations=datasources`, "InvalidQuery", "datasources"],
    [`route/v1/car/${two}?radiuses=5`, "InvalidOptions", "radiuses"],
    [`route/v1/car/${four}?waypoints=1;3`, "InvalidValue", "waypoints"],
    [`route/v1/car/${at([0, 0], [-5, 0])}?radiuses=;50`, "NoSegment", "coordinate 1"],
    [`route/v1/car/${at([0, 0], [60.5, 0])}`, "NoRoute", "separate"],
    [`trip/v1/car/${at([0, 0], [60.5, 0])}`, "NoTrips", "no route"],
    [`table/v1/car/${two}?fallback_speed=10`, "InvalidQuery", "fallback_speed"],
    [`table/v1/car/${two}?sources=2`, "InvalidOptions", "sources"],
    [`table/v1/car/${Array(3).fill(four).join(";")}`, "TooBig", "--max-cells"],
    [`route/v1/car/${Array(6).fill(four).join(";")}`, "TooBig", "--max-coordinates"],
    [`isochrone/v1/car/${at([0, 0])}`, "InvalidOptions", "within"],
  ]) {
    const reply = await server.ask(path);
    assert.deepEqual([reply.status, reply.code, reply.headers.get("access-control-allow-origin")], [400, code, "*"], path);
    assert.ok(reply.message.includes(word), reply.message);
  }
});

test("it listens on loopback, and takes no changes unless told to", async () => {
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.equal((await server.ask("changes", { method: "POST", body: "way,speed\n1,0" })).status, 403);
  assert.equal((await server.ask("health")).costs_version, 0);
});
