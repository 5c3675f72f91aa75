import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { at, newTown, serveFile } from "./stage.js";

const row = `route/v1/driving/${at([0, 0], [9, 0])}`;
const length = async (server) => (await server.ask(row)).routes[0].distance;
const close = (server, way, method = "POST") => server.ask("changes", { method, body: `way,speed\n${way},closed` });

/** Runs `work` on a service, which then dies with no chance to save anything. */
async function session(args, work) {
  const server = await serveFile(...args);
  try {
    return await work(server);
  } finally {
    await server.stop();
  }
}

const refused = (args, message) => assert.rejects(session(args, () => {}), message);

test("acknowledged changes and their version outlast the process", async () => {
  const args = [newTown(), "--allow-changes"];
  const [open, closed] = await session(args, async (server) => {
    const open = await length(server);
    for (const [way, method] of [[3, "POST"], [1, "PUT"], [2, "POST"], [999, "POST"]]) await close(server, way, method);
    return [open, await length(server)];
  });
  assert.ok(closed > open + 400);
  for (const own of [args.slice(0, 1), args]) {
    await session(own, async (server) => {
      assert.match(server.greeting, /Restored 2 changes from .*town\.osm\.car\.changes\. Costs-Version is 3/);
      assert.deepEqual([await length(server), (await server.ask(row)).headers.get("costs-version")], [closed, "3"]);
    });
  }
  await session(args, async (server) => assert.deepEqual([(await server.ask("changes", { method: "DELETE" })).costs_version, await length(server)], [4, open]));
  await session(args, async (server) => assert.deepEqual([(await server.ask("health")).costs_version, await length(server)], [4, open]));
});

test("an empty body reopens nothing", () => session([newTown(), "--allow-changes"], async (server) => {
  await close(server, 1);
  const closed = await length(server);
  for (const body of ["", " \r\n", "\ufeff"]) {
    const reply = await server.ask("changes", { method: "PUT", body });
    assert.deepEqual([reply.status, /DELETE/.test(reply.message)], [400, true]);
  }
  assert.deepEqual([await length(server), (await server.ask("health")).costs_version], [closed, 1]);
}));

test("changes are not made on another graph unasked, nor dropped", async () => {
  const town = newTown();
  const closed = await session([town, "--allow-changes"], async (server) => (await close(server, 1), length(server)));
  await refused([town, "--weight", "distance"], /another graph/);
  appendFileSync(town, "\n");
  await refused([town, "--allow-changes"], /another graph.*--reapply-changes/);
  await session([town, "--allow-changes", "--reapply-changes"], () => {});
  await session([town], async (server) => assert.deepEqual([await length(server), (await server.ask("health")).costs_version], [closed, 2]));
  writeFileSync(town, readFileSync(town, "utf8").replace('<way id="1">', '<way id="77">'));
  await refused([town, "--allow-changes", "--reapply-changes"], /change 1 does not fit[^]*no way 1/);
});

test("two services never write one file", async () => {
  const town = newTown();
  await session([town, "--allow-changes"], async (first) => {
    await close(first, 1);
    await refused([town, "--allow-changes"], /another service[^]*--keep-changes/);
    for (const args of [["--profile", "foot"], ["--keep-changes", `${town}.other`]]) {
      await session([town, "--allow-changes", ...args], async (second) => assert.equal((await second.ask("health")).costs_version, 0));
    }
  });
});

test("a file that is not ours, or is newer, is left as it is", async () => {
  const town = newTown();
  for (const [text, message] of [["way,speed\n1,0", /no whole file of kept changes/], ['{"version": 2}', /newer oneloop/]]) {
    writeFileSync(`${town}.own`, text);
    await refused([town, "--allow-changes", "--keep-changes", `${town}.own`], message);
    assert.equal(readFileSync(`${town}.own`, "utf8"), text);
  }
  await refused([town, "--allow-changes", "--keep-changes", town], /is an input/);
  await refused([town, "--keep-changes", `${town}.misspelt`], /misspelt/);
});

test("a change that cannot be kept is not made", async () => {
  const town = newTown();
  const folder = join(dirname(town), "state");
  const args = [town, "--allow-changes", "--keep-changes", join(folder, "kept")];
  await refused(args, /cannot be kept[^]*--keep-changes/);
  mkdirSync(folder);
  await session(args, async (server) => {
    const open = await length(server);
    rmSync(folder, { recursive: true });
    assert.deepEqual([(await close(server, 1)).status, await length(server), (await server.ask("health")).costs_version], [500, open, 0]);
  });
});
