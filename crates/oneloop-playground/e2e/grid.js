// Reading and working the grid tab.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { figure, folder, oneloop, press, settled } from "./stage.js";

export const LABELS = ["Breadth-first", "Depth-first", "Cheapest-first (Dijkstra)", "Greedy", "A*"];

export async function counters(page) {
  const [expanded, cost, steps] = await Promise.all(["expanded", "cost", "steps"].map((id) => figure(page.locator(`#${id}`))));
  return { expanded, cost, steps };
}

export async function tiles(page) {
  const captions = await page.locator("#tiles span").allTextContents();
  return captions.map((caption) => {
    const [expanded, cost, steps] = caption.match(/\d[\d,.]*/g).map((digits) => Number(digits.replaceAll(",", "")));
    return { expanded, cost, steps };
  });
}

export async function save(page, format) {
  await page.locator("#format").selectOption(format);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save as")]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** Runs the command that the page shows, with some words replaced. */
export async function byCommandLine(page, replaced = {}) {
  const words = (await page.locator("#command").textContent()).match(/'[^']*'|\S+/g);
  const answer = oneloop(...words.slice(1).map((word) => replaced[word] ?? word.replaceAll("'", "")));
  return { answer, counts: { expanded: answer.expanded, cost: Math.round(answer.cost * 100) / 100, steps: answer.steps } };
}

export async function pixelOf(page, x, y, width = 29) {
  await page.locator("#map").scrollIntoViewIfNeeded();
  const box = await page.locator("#map").boundingBox();
  return [box.x + ((x + 0.5) * box.width) / width, box.y + ((y + 0.5) * box.width) / width];
}

export async function drag(page, from, to, width) {
  await page.mouse.move(...(await pixelOf(page, ...from, width)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, ...to, width)));
  await page.mouse.up();
  await settled(page);
}

export const rows = async (page) => readFileSync(await save(page, "letters"), "utf8").split("\n");
