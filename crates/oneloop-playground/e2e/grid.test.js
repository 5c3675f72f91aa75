import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { byCommandLine, counters, drag, LABELS, pixelOf, rows, save, tiles } from "./grid.js";
import { choose, figure, pageTests, press, select, settled, text, workspace } from "./stage.js";

const test = pageTests();

test("the counters and the tiles are the command line's, on every preset and under both rules", async (page) => {
  for (const preset of (await page.locator("#preset option").allTextContents()).slice(1)) {
    await select(page, "#preset", preset);
    await save(page, "letters");
    for (const rules of ["4 directions", "8 directions"]) {
      await choose(page, rules);
      const expected = [];
      for (const strategy of ["bfs", "dfs", "dijkstra", "greedy", "astar"]) expected.push((await byCommandLine(page, { astar: strategy })).counts);
      assert.deepEqual(await tiles(page), expected, `${preset}, ${rules}`);
      assert.deepEqual(await counters(page), expected[4]);
    }
  }
  for (const label of LABELS) {
    await choose(page, label);
    assert.deepEqual(await counters(page), (await byCommandLine(page)).counts, label);
  }
});

test("a priority of one's own is --priority, and a typo gets a message beside the field", async (page) => {
  await save(page, "letters");
  await choose(page, "Your own");
  await choose(page, "8 directions");
  const [field, complaint] = ["input[type=text]", ".complaint"].map((part) => page.locator(`#grid-chooser ${part}`));
  await field.fill("cost + 3 * estimate - steps / 10");
  await settled(page);
  assert.deepEqual(await counters(page), (await byCommandLine(page)).counts);
  await page.locator("#grid .scrub").fill("12");
  for (const [typed, message, expanded] of [
    ["cost + estmate", /did you mean `estimate`/, "12"],
    ["cost +", /not an expression/, "12"],
    ["0 / 0", /not a number/, "–"],
    ["cost + estimate", /^$/, "12"],
  ]) {
    await field.fill(typed);
    await settled(page);
    assert.match(await complaint.textContent(), message);
    assert.equal(await text(page, "#expanded"), expanded, typed);
  }
});

test("a priority that spells a strategy has its counts, or says why not", async (page) => {
  await choose(page, "Your own");
  const agreed = [];
  for (const rules of ["4 directions", "8 directions"]) {
    await choose(page, rules);
    for (const [index, priority] of ["steps", "-order", "cost", "estimate", "cost + estimate"].entries()) {
      await page.locator("#grid-chooser input[type=text]").fill(priority);
      await settled(page);
      const agrees = isDeepStrictEqual(await counters(page), (await tiles(page))[index]);
      const isExplained = (await text(page, "#grid-chooser .rules")).includes("the counts can differ");
      assert.ok(agrees || isExplained, `${priority}, ${rules}`);
      agreed.push(agrees);
    }
    const [, cure] = /add (.*) to do the same/.exec(await text(page, "#grid-chooser .rules"));
    await page.locator("#grid-chooser input[type=text]").fill(`cost + estimate ${cure}`);
    await settled(page);
    assert.deepEqual(await counters(page), (await tiles(page))[4], rules);
  }
  return agreed;
});

test("the code shown is the source's, and a swap changes only its own part", async (page) => {
  const lines = (id) => page.locator(`#${id} .line`).allTextContents();
  const step = readFileSync(join(workspace, "crates/oneloop/src/search/step.rs"), "utf8");
  assert.ok(step.includes((await lines("loop")).filter((line) => !line.startsWith("///")).map((line) => `    ${line}`).join("\n")));
  assert.match(await page.locator("#loop .decision").textContent(), /frontier\.remove_choice\(\)/);

  const panel = () => Promise.all(["loop", "decision", "rules", "fixed"].map(async (id) => (await lines(id)).join("\n")));
  const changed = async (before) => (await panel()).map((text, index) => text !== before[index]);
  let before = await panel();
  await choose(page, "Greedy");
  assert.deepEqual(await changed(before), [false, true, false, false]);
  before = await panel();
  await choose(page, "8 directions");
  assert.deepEqual(await changed(before), [false, false, true, false]);
  await page.locator("#tiles button").first().click();
  assert.match((await panel())[1], /fn breadth_first/);
});

test("stepping takes the outlined entry, and back, scrub, reset, play and pause agree", async (page) => {
  const expanded = () => figure(page.locator("#expanded"));
  for (const label of LABELS) {
    await choose(page, label);
    await press(page, "Reset");
    assert.deepEqual([await expanded(), await page.locator("#frontier .next").count()], [0, 1]);
    await page.locator("#grid .scrub").fill("12");
    const cells = async () => (await page.locator("#frontier li").allTextContents()).map((item) => item.split(" ")[0]);
    const before = await cells();
    assert.equal(before.length, await figure(page.locator("#waiting")));
    await press(page, "Step");
    const after = await cells();
    assert.deepEqual([await expanded(), before.filter((cell) => !after.includes(cell))], [13, [before[0]]], label);
    await press(page, "Back");
    assert.deepEqual(await cells(), before);
  }
  await page.locator("#grid .speed").fill("2");
  await press(page, "Play");
  await page.waitForFunction(() => Number(document.getElementById("expanded").textContent) > 12);
  await press(page, "Pause");
  assert.ok((await expanded()) < (await tiles(page))[4].expanded);
  await page.locator("#grid .speed").fill("10");
  await press(page, "Play");
  await page.getByText("Found, and proved the cheapest.").waitFor();
  assert.deepEqual(await counters(page), (await tiles(page))[4]);
});

test("the mouse paints, erases, drags the ends and shows a cell", async (page) => {
  await page.mouse.move(...(await pixelOf(page, 4, 8)));
  assert.equal(await page.locator("#tip").textContent(), "4,8: 1 to enter\ncost 1\nestimate 21\nparent 3,8");
  await drag(page, [14, 0], [14, 16]);
  assert.match(await page.locator("#verdict").textContent(), /no route/);
  assert.equal(await page.locator("#tiles").getByText("no route").count(), 5);
  await choose(page, "Erase");
  await drag(page, [14, 0], [14, 0]);
  await choose(page, "Mud");
  await drag(page, [20, 0], [23, 0]);
  await drag(page, [3, 8], [1, 0]);
  await drag(page, [25, 8], [27, 0]);
  await page.locator("#mud").fill("2");
  assert.deepEqual((await rows(page)).slice(0, 2), [".S..................~~~~...G.", "..............#.............."]);
  assert.deepEqual(await counters(page), (await byCommandLine(page)).counts);
});

test("the keyboard paints and moves the ends", async (page) => {
  await page.locator("#map").focus();
  for (const key of ["ArrowLeft", "Space", "ArrowLeft", "s", "ArrowLeft", "g"]) await page.keyboard.press(key);
  assert.equal((await rows(page))[8].slice(0, 4), "GS#.");
});

test("each thing to try is true", async (page) => {
  const lesson = async (name) => {
    await page.locator(`[data-lesson=${name}]`).click();
    await settled(page);
    return rows(page);
  };
  const map = await lesson("mud");
  const mudCrossed = async () => (await byCommandLine(page)).answer.path.filter(([x, y]) => map[y][x] === "~").length;
  assert.ok((await mudCrossed()) > 0);
  await choose(page, "Cheapest-first (Dijkstra)");
  assert.equal(await mudCrossed(), 0);

  await lesson("pocket");
  const entered = await page.evaluate(async () => {
    const [{ call }, { scene, chosen }] = await Promise.all([import("./api.js"), import("./scene.js")]);
    const { five } = await call("grid", { terrain: scene.terrain, chosen: chosen() });
    return five[3].detail.recording.expanded.map((place) => [place % 29, Math.floor(place / 29)]);
  });
  const beforeEscaping = entered.slice(0, entered.findIndex(([x]) => x > 21));
  assert.equal(beforeEscaping.filter(([x, y]) => x >= 16 && x <= 20 && y >= 5 && y <= 11).length, 5 * 7);

  await lesson("agree");
  const [bfs, , dijkstra] = await tiles(page);
  assert.deepEqual(bfs, dijkstra);

  await lesson("diagonals");
  assert.match(await page.locator("#rules").textContent(), /octile/);
  assert.ok((await counters(page)).steps < bfs.steps);
});

test("a lesson plays by itself unless motion is reduced", async (page) => {
  await page.locator("[data-lesson=mud]").click();
  await page.getByRole("button", { name: "Pause" }).waitFor();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.locator("[data-lesson=pocket]").click();
  await settled(page);
  assert.equal(await text(page, "#grid .play"), "Play");
}, { reducedMotion: "no-preference" });
