import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { test } from "node:test";
import { SIDE, at, serve } from "./stage.js";

const allAt = (speed) => `way,speed\n${[...Array(SIDE).keys()].flatMap((n) => [`${1 + n},${speed}`, `${101 + n},${speed}`]).join("\n")}`;
const places = at([0.5, 0], [20, 25.5], [3, 9.5]);

test("changes add up, replace each other and go, and a bad one changes nothing", async (t) => {
  const server = await serve("--allow-changes");
  t.after(server.stop);
  const change = (method, body, headers) => server.ask("changes", { method, body, headers });
  const names = async () => (await server.ask(`route/v1/car/${at([0, 0], [9, 0])}?steps=true`)).routes[0].legs[0].steps.map((step) => step.name);
  const before = await names();
  await change("POST", "way,speed\n1,closed");
  await change("POST", JSON.stringify({ type: "Polygon", coordinates: [[[8.0042, 47.0005], [8.0048, 47.0005], [8.0045, 47.0035]]] }));
  const closed = await names();
  assert.ok(before.includes("Row 0") && !closed.includes("Row 0") && closed.includes("Row 4"), String(closed));

  assert.match((await change("PUT", "way,speed\n999,5")).message, /no way 999/);
  const fromPage = await change("DELETE", undefined, { Origin: "http://localhost:1" });
  assert.deepEqual([fromPage.status, fromPage.headers.get("access-control-allow-origin"), await names()], [403, null, closed]);
  assert.equal((await change("DELETE")).costs_version, 3);
  assert.deepEqual(await names(), before);
});

test("under load, while costs change, each answer is of one set of costs and memory stays flat", async (t) => {
  const server = await serve("--allow-changes");
  t.after(server.stop);
  const paths = [`route/v1/car/${places}?overview=false`, `table/v1/car/${places}`];
  const times = (reply) => reply.durations ?? reply.routes[0].legs.map((leg) => leg.duration);
  // Odd versions have the first speed.
  const put = (version) => server.ask("changes", { method: "PUT", body: allAt(version % 2 ? 20 : 60) });
  const expected = [];
  for (const version of [1, 2]) {
    await put(version);
    expected[version % 2] = await Promise.all(paths.map(async (path) => times(await server.ask(path))));
  }
  assert.notDeepEqual(expected[0], expected[1]);

  const [status, seen, kilobytes] = [`/proc/${server.child.pid}/status`, new Set(), []];
  let version = 2;
  async function client(_, number) {
    while (version < 300) {
      const reply = await server.ask(paths[number % 2]);
      seen.add(reply.headers.get("costs-version"));
      assert.deepEqual(times(reply), expected[reply.headers.get("costs-version") % 2][number % 2]);
    }
  }
  async function changer() {
    while (version < 300) {
      assert.equal((await put(++version)).costs_version, version);
      if (version % 100 === 0 && existsSync(status)) kilobytes.push(Number(/VmRSS:\s*(\d+)/.exec(readFileSync(status, "utf8"))[1]));
    }
  }
  await Promise.all([changer(), ...Array.from({ length: 6 }, client)]);
  assert.ok(seen.size > 100, String(seen.size));
  // Keeping each set of costs would take over 200 MB.
  assert.ok(kilobytes.every((size) => size < kilobytes[0] + 30_000), String(kilobytes));
});

test("a request past its time is given up", async (t) => {
  const server = await serve("--request-time-limit", "0");
  t.after(server.stop);
  const reply = await server.ask(`trip/v1/car/${at(...Array.from({ length: 600 }, (_, n) => [n % SIDE, n / SIDE]))}`);
  assert.deepEqual([reply.status, reply.code, (await server.ask("health")).code], [503, "TooBig", "Ok"]);
});

test("a client that half-closes gets a long answer", async (t) => {
  const server = await serve();
  t.after(server.stop);
  const reply = await server.raw(`trip/v1/car/${at(...Array.from({ length: 200 }, (_, n) => [n % SIDE, n / SIDE]))}`, "Host: localhost");
  assert.match(reply, /^HTTP\/1\.1 200 OK/);
  assert.equal(JSON.parse(reply.split("\r\n\r\n")[1]).trips[0].legs.length, 200);
});

test("SIGTERM lets an open request finish", async () => {
  const server = await serve("--allow-changes");
  const open = request(`${server.url}changes`, { method: "POST", headers: { Expect: "100-continue" }, agent: false });
  await once(open, "continue");
  const exit = once(server.child, "exit");
  server.child.kill("SIGTERM");
  while (await server.ask("health").catch(() => false));
  open.end(allAt(20));
  const [response] = await once(open, "response");
  assert.deepEqual([JSON.parse((await response.toArray()).join("")).code, await exit], ["Ok", [0, null]]);
});
