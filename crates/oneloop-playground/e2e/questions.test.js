import assert from "node:assert/strict";
import { counters } from "./grid.js";
import { drop, enter, open, pageTests, press, select, text } from "./stage.js";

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
