// Plays and choices: advice, another game as a die, and writing a play in the editor.
import assert from "node:assert/strict";
import { after, it } from "node:test";
import {
  ask,
  assertFits,
  button,
  DESKTOP,
  downloaded,
  field,
  goTo,
  launch,
  native,
  PHONE,
  sees,
  settled,
  typeRules,
  visit,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());
const test = (name, work, settings = DESKTOP) => it(name, () => visit(browser, settings, "", work));
const report = (page) => page.locator(".report");

// Throwing again is worth 3.5 with one throw left, and 4.25 with two.
const THREE_THROWS = `game "Three throws"
let spare = 2
play
  track face = d6
  repeat spare times
    choose move from ["keep", "again"]
    if move = "keep"
      leave
    else
      set face =
        if spare > 0 then d6
        else 0
    end
  end
end
maximise face`;

test(
  "advice gives the strategy, and ranks the options of a position",
  async (page) => {
    await typeRules(page, THREE_THROWS);
    await sees(report(page), "4.67");
    await ask(page, "Advise");
    await sees(report(page), "12 positions");
    await page.getByLabel("The position").fill("fase=4");
    await sees(page.locator(".messages"), "fase");
    await page.getByLabel("The position").fill("face=4 pass=1");
    await sees(report(page), "Choose again");
    assert.match(await report(page).locator("tbody").innerText(), /again\s+4\.25[^]*keep\s+4\b/);
    await assertFits(page);
    assert.equal(
      await downloaded(page, "JSON"),
      native("advise", "-e", THREE_THROWS, "face=4", "pass=1", "--format", "json"),
    );
    await button(page, "中文").click();
    await sees(report(page), "该选 again");
    await assertFits(page);
  },
  { ...PHONE, colorScheme: "dark" },
);

test("a play is solved by the method that is chosen", async (page) => {
  await typeRules(page, THREE_THROWS);
  await page.getByText("More options").click();
  await page.getByLabel("Solve a play").selectOption("numeric");
  await sees(report(page), "≈4.67");
  await page.getByLabel("Solve a play").selectOption("exact");
  await settled(page);
  assert.equal(JSON.parse(await downloaded(page, "JSON")).aim.value.exact, "14/3");
});

it("a long solve shows its progress, can be cancelled, and fits in memory", () =>
  visit(browser, DESKTOP, "#game=yahtzee-solitaire", async (page) => {
    page.setDefaultTimeout(120_000);
    await sees(page.locator(".status"), /finding the positions|solving the play/);
    await button(page, "Cancel").click();
    await sees(page, "Cancelled");
    await button(page, "Run again").click();
    await page.locator("progress[value]").waitFor();
    await sees(report(page), "245.87");
  }));

test("house rules change a play's numbers, and the referee refuses it", async (page) => {
  await typeRules(page, THREE_THROWS);
  await goTo(page, "House rules");
  await page.getByLabel("Start from").selectOption({ label: "my-bobing" });
  await field(page, "spare").fill("1");
  await sees(report(page), "4.25");
  await goTo(page, "At the table");
  await page.getByLabel(/^Rules/).selectOption({ label: "my-bobing" });
  await button(page, "Start").click();
  await sees(page.locator(".messages"), /referee.*play/);
});

test("game(...) finds the reader's files, examples and shipped games", async (page) => {
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page
    .locator("input[type=file]")
    .setInputFiles([
      file("both.rules", 'show game("a.rules").net + game("b.rules").net'),
      file("a.rules", 'extends "b.rules"\nstake 100'),
      file("b.rules", "payout 1000 * d2"),
    ]);
  await sees(report(page), /Mean 2,?900/);
  assert.equal(
    await page
      .locator(".writing h2")
      .innerText()
      .then((text) => text.split(/\s/)[0]),
    "both",
  );

  await goTo(page, "Games");
  await button(page, "New game").click();
  await typeRules(page, 'event lost when game("craps.rules").net < 0');
  await sees(report(page), "50.707%"); // 251 of 495
  await typeRules(page, 'event lowest when game("bobing").category = "一秀"');
  await sees(report(page), "37.294%");
  await typeRules(page, 'show game("a.rules").net');
  await sees(report(page), /Mean 1,?400/);
  const { parents } = await page.evaluate(() =>
    JSON.parse(localStorage["gamecalc/1/game/game.rules"]),
  );
  assert.deepEqual(
    parents.map(({ name }) => name),
    ["a.rules", "b.rules"],
  );
});

test("the editor indents a play, and offers its steps", async (page) => {
  await typeRules(page, "# Three throws");
  // What continues a step is indented by hand.
  const rules = THREE_THROWS.replace(/^ {8}/gm, "      ");
  await page.keyboard.type(`\n${rules.replace(/^ +/gm, "")}`);
  assert.equal(await downloaded(page, "Save"), `# Three throws\n${rules}`);
  await typeRules(page, "play\n");
  await page.keyboard.type("ch");
  await page.getByRole("option", { name: /^choose/ }).waitFor();
  assert.equal(await page.getByRole("option", { name: /^change/ }).count(), 0);
});
