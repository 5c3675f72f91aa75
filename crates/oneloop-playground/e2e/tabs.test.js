import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { choose, figure, folder, oneloop, pageTests, press, serve, settled } from "./stage.js";

const test = pageTests();

const board = (page) => page.evaluate(() => {
  const buttons = [...document.querySelectorAll("#board button")];
  const tiles = Array(buttons.length + 1).fill(0);
  const at = (button, axis) => Number(button.style.getPropertyValue(axis));
  for (const button of buttons) tiles[at(button, "--row") * Math.sqrt(tiles.length) + at(button, "--column")] = Number(button.textContent);
  return tiles.join(" ");
});

async function open(page, name) {
  await page.getByRole("tab", { name }).click();
  await settled(page);
}

test("tiles slide by click and by key, and only beside the blank", async (page) => {
  await page.getByRole("tab", { name: "Grid" }).press("ArrowRight");
  await press(page, "7");
  assert.equal(await board(page), "7 2 4 5 0 6 8 3 1");
  await press(page, "5");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowRight");
  assert.equal(await board(page), "0 2 4 7 5 6 8 3 1");
});

test("a shuffled board is solved in as few moves as the command line finds", async (page) => {
  await page.evaluate(() => {
    let seed = 1;
    Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  });
  await open(page, "Puzzle");
  for (const [size, goal] of [["3 × 3", "1 2 3 4 5 6 7 8 0"], ["4 × 4", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0"]]) {
    await choose(page, size);
    const before = await board(page);
    await press(page, "Shuffle");
    const shuffled = await board(page);
    assert.notEqual(shuffled, before);
    await press(page, "Solve");
    const { expanded, cost } = oneloop("puzzle", "solve", shuffled, "--strategy", "greedy", "--heuristic", "linear-conflict");
    const greedy = page.locator("#puzzle-results tr", { hasText: "Greedy" }).locator("td");
    assert.deepEqual([await figure(greedy.first()), await figure(greedy.last())], [expanded, cost]);
    assert.equal(await figure(page.locator("#puzzle-results .chosen td").last()), oneloop("puzzle", "solve", shuffled, "--heuristic", "manhattan").cost);
    await page.locator("#puzzle .speed").fill("10");
    await press(page, "Play");
    await page.locator('#puzzle .forward[aria-disabled="true"]').waitFor();
    assert.equal(await board(page), goal);
  }
});

test("places on the sample town are chosen by mouse and by keyboard, and the view moves", async (page) => {
  await open(page, "Roads");
  const [map, verdict] = [page.locator("#road-map"), page.locator("#roads-verdict")];
  const picture = () => map.evaluate((canvas) => canvas.toDataURL());
  await map.click({ position: { x: 60, y: 60 } });
  await verdict.getByText("Now click the goal").waitFor();
  for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await map.press(key);
  await settled(page);
  assert.match(await verdict.textContent(), /^From corner .* to corner .* proved the cheapest/);
  const [dijkstra, astar] = await Promise.all([2, 4].map((row) => page.locator("#roads-results tbody tr").nth(row).locator("td").allTextContents()));
  assert.equal(astar[2], dijkstra[2]);

  const pictures = [await picture()];
  for (const act of [() => choose(page, "Greedy"), () => press(page, "Reset"), () => press(page, "Zoom in"),
    () => map.dragTo(map, { targetPosition: { x: 30, y: 30 } }), () => press(page, "Zoom out")]) {
    await act();
    pictures.push(await picture());
  }
  assert.equal(new Set(pictures).size, pictures.length);
});

test("a graph named on the command line gives that command's costs, and its names stay text", async (page) => {
  const [edges, nodes] = [join(folder, "edges.csv"), join(folder, "nodes.csv")];
  writeFileSync(edges, "from,to,cost\na,b,12\nb,c,12\na,c,40\n");
  writeFileSync(nodes, "id,x,y,name\na,0,0,<i>West</i>\nb,1000,1900,Top\nc,2000,0,East\n");
  const server = await serve(edges, "--nodes", nodes);
  try {
    await page.goto(server.url);
    await open(page, "Roads");
    assert.match(await page.locator("#roads-verdict").textContent(), /^From <i>West<\/i> to East/);
    const { cost } = oneloop("route", "solve", edges, "--nodes", nodes, "--from", "a", "--to", "c");
    assert.equal(await figure(page.locator("#roads-results .chosen td").last()), cost);
  } finally {
    server.stop();
  }
});

test("a lesson plays by itself unless motion is reduced", async (page) => {
  await page.locator("[data-lesson=mud]").click();
  await page.getByRole("button", { name: "Pause" }).waitFor();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.locator("[data-lesson=pocket]").click();
  await settled(page);
  assert.equal(await page.locator("#grid .play").textContent(), "Play");
}, { reducedMotion: "no-preference" });
