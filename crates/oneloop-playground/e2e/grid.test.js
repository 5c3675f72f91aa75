import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { choose, figure, folder, oneloop, pageTests, press, settled, workspace } from "./stage.js";

const test = pageTests();
const LABELS = ["Breadth-first", "Depth-first", "Cheapest-first (Dijkstra)", "Greedy", "A*"];

async function counters(page) {
  const [expanded, cost, steps] = await Promise.all(["expanded", "cost", "steps"].map((id) => figure(page.locator(`#${id}`))));
  return { expanded, cost, steps };
}

async function tiles(page) {
  const captions = await page.locator("#tiles span").allTextContents();
  return captions.map((caption) => {
    const [expanded, cost, steps] = caption.match(/\d[\d,.]*/g).map((digits) => Number(digits.replaceAll(",", "")));
    return { expanded, cost, steps };
  });
}

async function save(page, format) {
  await page.locator("#format").selectOption(format);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save as")]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** Runs the command that the page shows. */
async function byCommandLine(page, map = "map.txt") {
  const words = (await page.locator("#command").textContent()).match(/'[^']*'|\S+/g);
  const answer = oneloop(...words.slice(1).map((word) => (word === "map.txt" ? map : word.replaceAll("'", ""))));
  return { answer, counts: { expanded: answer.expanded, cost: Math.round(answer.cost * 100) / 100, steps: answer.steps } };
}

async function pixelOf(page, x, y, width = 29) {
  await page.locator("#map").scrollIntoViewIfNeeded();
  const box = await page.locator("#map").boundingBox();
  return [box.x + ((x + 0.5) * box.width) / width, box.y + ((y + 0.5) * box.width) / width];
}

async function drag(page, from, to, width) {
  await page.mouse.move(...(await pixelOf(page, ...from, width)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, ...to, width)));
  await page.mouse.up();
  await settled(page);
}

const rows = async (page) => readFileSync(await save(page, "letters"), "utf8").split("\n");

test("the counters and the tiles are the command line's, on every preset and under both rules", async (page) => {
  for (const preset of (await page.locator("#preset option").allTextContents()).slice(1)) {
    await page.locator("#preset").selectOption(preset);
    await save(page, "letters");
    for (const rules of ["4 directions", "8 directions"]) {
      await choose(page, rules);
      for (const [index, label] of LABELS.entries()) {
        await choose(page, label);
        const { counts } = await byCommandLine(page);
        assert.deepEqual(await counters(page), counts, `${preset}, ${rules}, ${label}`);
        assert.deepEqual((await tiles(page))[index], counts);
      }
    }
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
  for (const [typo, message] of [["cost + estmate", /did you mean `estimate`/], ["cost +", /not an expression/], ["0 / 0", /not a number/]]) {
    await field.fill(typo);
    await settled(page);
    assert.match(await complaint.textContent(), message);
    assert.equal(await page.locator("#expanded").textContent(), "–");
  }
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

test("a finger paints, and nothing is wider than a phone", async (page) => {
  await page.touchscreen.tap(...(await pixelOf(page, 14, 1)));
  assert.equal((await rows(page))[1].indexOf("#"), 14);
  for (const name of ["Grid", "Puzzle", "Roads"]) {
    await page.getByRole("tab", { name }).tap();
    await settled(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
  }
}, { viewport: { width: 360, height: 740 }, hasTouch: true });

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

test("a map goes out to each format and comes back", async (page) => {
  const load = async (path) => {
    const [picker] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Load a file")]);
    await picker.setFiles(path);
    await settled(page);
  };
  for (const [preset, format] of [["Maze", "letters"], ["Maze", "numbers"], ["Rooms", "moving-ai"], ["Rooms", "png"]]) {
    await page.locator("#preset").selectOption(preset);
    const path = await save(page, format);
    const saved = readFileSync(path);
    assert.deepEqual(await counters(page), (await byCommandLine(page, path)).counts, format);
    await page.locator("#preset").selectOption("Empty");
    await load(path);
    assert.deepEqual(readFileSync(await save(page, format)), saved, format);
  }
  await page.locator("#preset").selectOption("Maze");
  await press(page, "Save as");
  assert.match(await page.locator("#notice").textContent(), /the mud would be lost/);

  writeFileSync(join(folder, "<b>bad.txt"), "S..\n.<.\n..G\n");
  await load(join(folder, "<b>bad.txt"));
  assert.match(await page.locator("#notice").textContent(), /^<b>bad.txt:2: at 1,1: `<`/);
});

test("a link holds the whole scene", async (page) => {
  await choose(page, "Your own");
  await page.locator("#grid-chooser input[type=text]").fill("estimate + steps / 2");
  await choose(page, "8 directions");
  await page.locator("#mud").fill("9");
  await drag(page, [14, 3], [14, 12]);
  await press(page, "Copy link");
  const other = await page.context().newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await settled(other);
  const held = (tab) => tab.evaluate(async () => (await import("./scene.js")).scene);
  assert.deepEqual(await held(other), await held(page));
  assert.deepEqual(await counters(other), await counters(page));
}, { permissions: ["clipboard-read", "clipboard-write"] });

// Every later release must open this link.
const VERSION_1 = "#v=1&tab=grid&strategy=dijkstra&priority=cost&tiles=1.2.3.4.5.6.7.0.8&places=&size=4.2&ends=0.3&mud=4&moves=4&cells=1o.1m.1c7.1o.4w";

test("a version 1 link opens, and a bad one says why", async (page, url) => {
  const visit = async (fragment) => {
    await page.goto("about:blank");
    await page.goto(url + fragment);
    await settled(page);
  };
  await visit(VERSION_1);
  assert.deepEqual(await counters(page), { expanded: 3, cost: 12, steps: 3 });
  for (const [fragment, message] of [
    [VERSION_1.slice(0, -3), /cut short/],
    [VERSION_1.replace("4w", "99999999999w"), /its map/],
    [VERSION_1.replace("v=1", "v=2"), /later release/],
  ]) {
    await visit(fragment);
    assert.match(await page.locator("#notice").textContent(), message);
  }
  await visit(VERSION_1.replace("dijkstra&priority=cost", `own&priority=${encodeURIComponent("<img src=x>")}`));
  assert.match(await page.locator("#decision").textContent(), /<img src=x>/);
  assert.equal(await page.locator("img").count(), 0);
});

test("the theme follows the system, and the button turns it", async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await background(), "rgb(18, 22, 28)");
  await press(page, "Light theme");
  assert.equal(await background(), "rgb(247, 246, 242)");
}, { colorScheme: "dark" });
