// Starts the binary in ONELOOP_BINARY, and drives the Chromium in CHROMIUM or on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const workspace = fileURLToPath(new URL("../../..", import.meta.url));
export const binary = process.env.ONELOOP_BINARY ?? join(workspace, "target/release/oneloop");
export const folder = mkdtempSync(join(tmpdir(), "oneloop-e2e-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export async function serve(...args) {
  const server = spawn(binary, ["playground", "--no-open", "--port", "0", ...args], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  return { url: /http:\S+/.exec(String(line))[0], stop: () => server.kill() };
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** The JSON answer of the command line. */
export function oneloop(...args) {
  return JSON.parse(spawnSync(binary, [...args, "--json"], { cwd: folder, encoding: "utf8" }).stdout);
}

/** Waits until the page has drawn the engine's reply to the last change. */
export const settled = (page) => page.waitForSelector('body[aria-busy="false"] #loop .line', { state: "attached" });

/** Returns a `test` whose body gets a fresh page, on which no script may fail. */
export function pageTests() {
  let browser, server;
  before(async () => ([browser, server] = await Promise.all([launch(), serve()])));
  after(() => (server.stop(), browser.close()));
  return (name, body, options = {}) => test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 1000 }, reducedMotion: "reduce", ...options });
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()));
    await page.goto(server.url);
    await settled(page);
    await body(page, server.url);
    assert.deepEqual(faults, []);
    await context.close();
  });
}

export async function choose(page, label) {
  await page.getByRole("radio", { name: label, exact: true }).check();
  await settled(page);
}

export async function press(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await settled(page);
}

export const figure = async (locator) => Number((await locator.textContent()).replaceAll(",", ""));
