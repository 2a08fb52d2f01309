// The page's engine against the native one, and at its limits.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, it } from "node:test";
import {
  ADDRESS,
  ask,
  button,
  DESKTOP,
  downloaded,
  field,
  inProject,
  launch,
  native,
  sees,
  settled,
  typeRules,
  visit,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());
const test = (name, fragment, work) => it(name, () => visit(browser, DESKTOP, fragment, work));
const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

// Each takes seconds, and would be solved three times here. plays.test.js solves one of them once.
const LONG = /^yahtzee-(solitaire|full)\./;

test("every shipped game and example gives the native JSON", "", async (page) => {
  for (const folder of ["rules", "examples"]) {
    const files = readdirSync(inProject(folder)).filter((name) => name.endsWith(".rules"));
    assert.ok(files.length > 10);
    for (const file of files.filter((name) => !LONG.test(name))) {
      await page.goto(`${ADDRESS}#game=${file.replace(".rules", "")}`);
      await sees(page.locator("h2"), file.replace(".rules", ""));
      await settled(page);
      assert.equal(
        await downloaded(page, "JSON"),
        native(`${folder}/${file}`, "--format", "json"),
        file,
      );
    }
  }
});

test("long fractions are the native ones", "", async (page) => {
  const rules = 'game "Long"; roll 60d20; event high when highest(30).sum > 450; show 90d7 > 300';
  await typeRules(page, rules);
  await sees(page.locator(".report"), "Long");
  assert.equal(await downloaded(page, "JSON"), native("-e", rules, "--format", "json"));
});

test("every format downloads, and a seed throws the same dice", "#game=bobing", async (page) => {
  for (const format of ["HTML", "Text", "Markdown", "CSV"]) {
    assert.equal(
      await downloaded(page, format),
      native("bobing", "--format", format.toLowerCase()),
    );
  }
  await ask(page, "Simulate");
  await field(page, "Seed").fill("7");
  await settled(page);
  assert.equal(
    await downloaded(page, "CSV"),
    native("simulate", "bobing", "--seed", "7", "--format", "csv"),
  );
  await ask(page, "Whole table");
  await settled(page);
  assert.equal(await downloaded(page, "Text"), native("table", "bobing", "--seed", "7"));
});

test("a game past a limit gets the usual message, and the page goes on", "", async (page) => {
  const chain = (count) =>
    `let a0 = d6\n${lines(count, (i) => `let a${i + 1} = a${i} + d2`)}\nshow a${count}`;
  const backwards = (text) => text.split("\n").reverse().join("\n");
  for (const [rules, answer] of [
    [chain(500), "limit of 200 levels"],
    [backwards(chain(120)), "183.5"],
    [backwards(chain(5000)), "limit of 200 levels"],
    [`show ${"d2 + ".repeat(190)}d2`, "286.5"],
    [`show ${"d2 + ".repeat(900)}d2`, "limit of 200 brackets"],
    [`show ${"abs(".repeat(190)}d8${")".repeat(190)}`, "4.5"],
    ["show (500d1000).product", /too large|limit/],
    ["show 3d6", "10.5"],
  ]) {
    await typeRules(page, rules);
    await sees(page.locator(".messages, .report"), answer);
  }
});

test("long work shows its progress, and can be cancelled", "#game=bobing", async (page) => {
  await ask(page, "Simulate");
  await field(page, "Throws").fill("200000000");
  await page.locator("progress[value]").waitFor();
  await button(page, "Cancel").click();
  await sees(page, "Cancelled");
  await field(page, "Throws").fill("4321");
  await sees(page.locator(".report"), "4,321");
});

test("the editor completes words, and waits for an input method", "", async (page) => {
  await typeRules(page, "roll 2d6\n");
  await page.keyboard.type("eve");
  await page.getByRole("option", { name: /^event/ }).click();
  await page.keyboard.type(" ");
  await sees(page.locator(".messages"), "Error");
  const before = await page.evaluate(() => JSON.stringify(localStorage));
  const chromium = await page.context().newCDPSession(page);
  await chromium.send("Input.imeSetComposition", {
    text: "dui'zi",
    selectionStart: 6,
    selectionEnd: 6,
  });
  await sees(page.locator(".cm-content"), "dui'zi");
  assert.equal(await page.evaluate(() => JSON.stringify(localStorage)), before);
  await page.keyboard.insertText("对子");
  await page.keyboard.type(" when most = 2");
  await sees(page.locator(".report"), "16.667%");
  assert.equal(await downloaded(page, "Save"), "roll 2d6\nevent 对子 when most = 2");
});
