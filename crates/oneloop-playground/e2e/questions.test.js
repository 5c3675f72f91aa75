import assert from "node:assert/strict";
import { counters } from "./grid.js";
import { drop, enter, file, open, pageTests, pick, press, select, text } from "./stage.js";

const test = pageTests();

test("a doubt about a map's walls is a button, which reads the file again", async (page) => {
  await drop(page, "rim.txt", "1 1 1 1 1\n1 2 1 3 1\n1 0 0 0 1\n1 1 1 1 1\n");
  assert.match(await text(page, "#map-question"), /which is the wall/);
  assert.doesNotMatch(await text(page, "#map-question"), /--/);
  await press(page, "Wall: 1");
  assert.equal(await text(page, "#map-question"), "");
  assert.equal((await counters(page)).steps, 4);
});

test("answers add up, and an open one is a field", async (page) => {
  await drop(page, "two.txt", "SXYG\n.XY.\n\n....\n");
  await press(page, "One map");
  await enter(page, "#map-question input", "XY");
  assert.equal((await counters(page)).steps, 7);
});

test("Rush Hour asks for the car", async (page) => {
  await open(page, "Blocks");
  await select(page, "#blocks-rules", "rush-hour");
  await enter(page, "#blocks-text", "AA../PP../....");
  await press(page, "Car: P");
  assert.equal(await page.locator("#blocks-goal").inputValue(), "..../..PP/....");
});

test("a list of roads asks which way they go", async (page) => {
  await open(page, "Roads");
  const nodes = file("nodes.csv", "id,lat,lon\nAsh,47,8\nBay,47.01,8\nCove,47.01,8.01\n");
  await pick(page, "Open a graph", [file("towns.txt", "Ash,Bay,5\nBay,Cove,5\nCove,Ash,1\n"), nodes]);
  assert.doesNotMatch(await text(page, "#graph-question"), /--/);
  await press(page, "Undirected");
  assert.equal(await text(page, "#graph-question"), "");
  assert.match(await text(page, "#roads-title"), /towns\.txt/);
  assert.ok(await page.locator("#undirected").isChecked());
});
