// The page that `--page` writes.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { folder, launch, oneloop } from "./stage.js";

test("a search is stepped through with its frontier and its drawn states", async () => {
  const { expanded } = oneloop("blocks", "solve", "AAB./..B./....", "--goal", "..AA/..../....", "--strategy", "bfs", "--page", "search.html");
  const browser = await launch();
  try {
    const [page, faults] = [await browser.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    await page.goto(pathToFileURL(join(folder, "search.html")).href);
    assert.deepEqual(await page.locator("#frontier pre").allTextContents(), ["AAB.\n..B.\n...."]);
    await page.click("#next");
    assert.equal(await page.textContent("#position"), `expansion 1 of ${expanded}`);
    assert.equal(await page.textContent("#expanded pre"), "AAB.\n..B.\n....");
    assert.deepEqual(await page.locator("#successors pre").allTextContents(), await page.locator("#frontier pre").allTextContents());
    await page.locator("#step").fill(String(expanded));
    assert.match(await page.textContent("#route"), /^Reached by: row/);
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
});
