// What the tests and the benchmark share: Chromium with the built page, and the native program.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const ADDRESS = new URL("../../build/gamecalc.html", import.meta.url).href;

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export const launch = () =>
  chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    chromiumSandbox: process.getuid() !== 0, // it cannot run as root
  });

export const native = (...words) =>
  execFileSync(inProject("build/gamecalc"), [...words, "--lang", "en"], {
    cwd: inProject("."),
    encoding: "utf8",
    maxBuffer: 1 << 28,
    stdio: "pipe",
  });

/** Does the work on a first visit, and fails at any error, request or breach of the policy. */
export async function visit(browser, settings, fragment, work) {
  const context = await browser.newContext({ locale: "en-GB", offline: true, ...settings });
  context.setDefaultTimeout(30_000);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (line) => /Security Policy/.test(line.text()) && faults.push(line.text()));
  context.on("request", (ask) => /^(file|blob|data):/.test(ask.url()) || faults.push(ask.url()));
  try {
    const page = await context.newPage();
    await page.goto(ADDRESS + fragment);
    await work(page);
  } finally {
    await context.close();
  }
  assert.deepEqual(faults, []);
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, name) => page.getByLabel(name, { exact: true });
export const sees = (page, text) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();
export const goTo = (page, view) => button(page.locator("nav"), view).click();
export const ask = (page, question) => button(page.locator(".tabs"), question).click();
export const rulesInEditor = (page) => page.locator(".cm-content").innerText();

export async function typeRules(page, text) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

export async function settled(page) {
  await page.locator(".answer").first().waitFor();
  await page.waitForFunction(() => !document.querySelector(".answer.working"));
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

/** axe finds nothing, and the page does not scroll sideways. */
export async function assertFits(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `${width} pixels wide`);
}
