// usage: node web/tests/bench.js
// The page's size and speed, after scripts/page and a native build. Times are in ms.
import { readFileSync, statSync } from "node:fs";
import {
  ADDRESS,
  ask,
  DESKTOP,
  field,
  inProject,
  launch,
  native,
  settled,
  typeRules,
  visit,
} from "./browser.js";

const GAMES = [
  "keep-30-of-60d20",
  "most-and-run-30d20",
  "shape-30d12",
  "sum-and-most-40d10",
  "sum-100d100",
  "poker-7",
];

async function sortedTimes(measure, runs) {
  const times = [];
  for (let i = 0; i < runs; i++) times.push(await measure(i));
  return times.sort((a, b) => a - b);
}
const median = async (measure) => (await sortedTimes(measure, 7))[3];
// A ratio of two short times is steady only between the best runs.
const least = async (measure) => (await sortedTimes(measure, 11))[0];

const print = (name, ...figures) =>
  console.log(
    name.padEnd(34),
    ...figures.map((figure) => figure.toFixed(figure < 10 ? 2 : 0).padStart(8)),
  );

// Runs in the page: notes when a key goes down, a report is drawn, and each job begins and ends.
function keepTimes() {
  window.times = { jobs: [] };
  addEventListener("keydown", () => (window.times.key = performance.now()), true);
  const { replaceChildren } = ShadowRoot.prototype;
  ShadowRoot.prototype.replaceChildren = function (...nodes) {
    replaceChildren.apply(this, nodes);
    requestAnimationFrame(() => setTimeout(() => (window.times.drawn = performance.now())));
  };
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    const begun = performance.now();
    const hear = ({ data }) => {
      if (!data.answer) return;
      this.removeEventListener("message", hear);
      window.times.jobs.push({ ...message.job, time: performance.now() - begun });
    };
    if (message.job) this.addEventListener("message", hear);
    postMessage.call(this, message);
  };
}

const browser = await launch();
const inPage = async (work) => {
  let result;
  await visit(browser, DESKTOP, "", async (first) => {
    await first.context().addInitScript(keepTimes);
    const page = await first.context().newPage();
    await first.close();
    await page.goto(ADDRESS);
    await page.waitForFunction(() => window.times.drawn);
    result = await work(page);
  });
  return result;
};

print("size, in MB", statSync(inProject("build/gamecalc.html")).size / 1e6);
print(
  "opening to the first report",
  await median(() => inPage((page) => page.evaluate(() => window.times.drawn))),
);
await inPage(async (page) => {
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.insertText("event trial when sum > 1");
  await settled(page);
  const keystroke = async (i) => {
    await page.waitForTimeout(600);
    await page.keyboard.press(i % 2 ? "Backspace" : "9");
    await page.waitForFunction(() => window.times.drawn > window.times.key);
    return page.evaluate(() => window.times.drawn - window.times.key);
  };
  print("a keystroke to a new report", await median(keystroke));
});

console.log("\nthe engine, with an HTML report        page   native    ratio");
const timeNative = (...words) =>
  least(() => {
    const begun = performance.now();
    native(...words);
    return performance.now() - begun;
  });
async function race(name, rules, question, options, ...words) {
  const starting = await timeNative("--version");
  const nativeTime = (await timeNative(...words, "--format", "html", "--threads", "1")) - starting;
  const pageTime = await inPage(async (page) => {
    await ask(page, question);
    for (const [label, value] of Object.entries(options)) await field(page, label).fill(value);
    return least(async (i) => {
      await typeRules(page, `${rules}\n# ${i}`);
      await settled(page);
      return page.evaluate(
        () => window.times.jobs.findLast((job) => job.options.format === "html").time,
      );
    });
  });
  print(name, pageTime, nativeTime, pageTime / nativeTime);
}
const textOf = (path) => readFileSync(inProject(path), "utf8");
for (const path of GAMES.map((name) => `tests/bench/games/${name}.rules`)) {
  await race(path.replace(/.*\//, ""), textOf(path), "Odds", {}, path);
}
const BOBING = textOf("rules/bobing.rules");
await race("table bobing", BOBING, "Whole table", {}, "table", "bobing");
await race(
  "simulate bobing",
  BOBING,
  "Simulate",
  { Throws: "1000000" },
  "simulate",
  "bobing",
  "--throws",
  "1000000",
);
await browser.close();
