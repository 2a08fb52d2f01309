// Links, files and the browser's storage. What an earlier release wrote must still open, so the
// samples of version 1 here are never changed.
import assert from "node:assert/strict";
import { after, it } from "node:test";
import { deflateSync } from "node:zlib";
import jsQR from "jsqr";
import {
  ADDRESS,
  ask,
  assertFits,
  button,
  DESKTOP,
  field,
  goTo,
  launch,
  rulesInEditor,
  sees,
  typeRules,
  visit,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());
const test = (name, fragment, work) => it(name, () => visit(browser, DESKTOP, fragment, work));

const packed = (value) => `#v=1&rules=${deflateSync(JSON.stringify(value)).toString("base64url")}`;
const enquiry = (text, name = "sent.rules") => ({
  game: { name, text, parents: [] },
  question: "odds",
  options: {},
  rivals: [],
});
const COINS = {
  name: "coins.rules",
  text: "let n = 2\nroll n of d2\ncategory alike when most = n\notherwise mixed\nplayers 2\nprize alike stock 3\n",
};
const VARIANT = {
  name: "three.rules",
  text: 'extends "coins.rules"\nlet n = 3\n',
  parents: [COINS],
};

test(
  "a link of version 1 opens",
  packed({
    game: VARIANT,
    question: "compare",
    options: { digits: "1" },
    rivals: [{ ...COINS, parents: [] }],
  }),
  async (page) => {
    await sees(page, "25% in three, and 50% in coins");
    await sees(page, "+25.0%");
  },
);

test("storage of version 1 opens", "", async (page) => {
  const stored = {
    language: "en",
    view: "table",
    "game/three.rules": VARIANT,
    desk: {
      game: VARIANT,
      question: "judge",
      options: { faces: "2 2 2" },
      rivals: [],
      isMine: true,
    },
    house: {
      base: VARIANT,
      customs: [{ name: "old.rules", text: "laps 9\n" }],
      fields: { "let n": "4", "stock alike": "5" },
      order: [],
    },
    seating: { game: VARIANT, names: "Ann Ben" },
    table: { game: VARIANT, log: ["players Ann Ben", "1 2 1", "Ben: 2 2 2"] },
  };
  await page.evaluate((all) => {
    for (const key in all) localStorage.setItem(`gamecalc/1/${key}`, JSON.stringify(all[key]));
    history.replaceState(null, "");
  }, stored);
  await page.reload();
  await sees(page, "Ben wins alike");
  await goTo(page, "House rules");
  await sees(page, "25% in three, and 12.5% in");
  assert.match(
    await page.locator(".lines").textContent(),
    /laps 9\nlet n = 4\nchange prize alike stock 5/,
  );
  await goTo(page, "Odds");
  await sees(page, "2 2 2 is alike");
  await sees(page, "kept in My games");
});

test(
  "a link and its QR code carry the rules and the question",
  "#game=chuck-a-luck",
  async (page) => {
    await button(page, "Share").click();
    assert.equal(await field(page, "Link").inputValue(), `${ADDRESS}#game=chuck-a-luck`);
    await ask(page, "Judge");
    await field(page, "The throw").fill("6 6 6");
    await assertFits(page);
    const link = await field(page, "Link").inputValue();
    const SIDE = 800;
    const pixels = await page.locator(".qr").evaluate((svg, side) => {
      const pen = Object.assign(document.createElement("canvas"), {
        width: side,
        height: side,
      }).getContext("2d");
      pen.fillStyle = "white";
      pen.fillRect(0, 0, side, side);
      pen.fillStyle = "black";
      pen.scale(side / svg.viewBox.baseVal.width, side / svg.viewBox.baseVal.width);
      pen.fill(new Path2D(svg.firstChild.getAttribute("d")));
      return pen.getImageData(0, 0, side, side).data;
    }, SIDE);
    assert.equal(jsQR(pixels, SIDE, SIDE).data, link);
    await visit(browser, DESKTOP, link.slice(ADDRESS.length), (other) =>
      sees(other.locator(".report"), "6 6 6"),
    );
  },
);

test("a link never overwrites a draft, even of its own name", "", async (page) => {
  await typeRules(page, "show 7d6");
  await sees(page, "24.5");
  await page.goto(ADDRESS + packed(enquiry("show 9d6", "my-bobing.rules")));
  await sees(page, "31.5");
  await page.goto(ADDRESS);
  await page.reload();
  assert.equal(await rulesInEditor(page), "show 7d6");
  await page.goto(ADDRESS + packed(enquiry("show 9d6", "my-bobing.rules")));
  await sees(page, "31.5");
  await typeRules(page, "show 11d6");
  await goTo(page, "Games");
  await sees(page, "my-bobing-2");
  await button(page, "my-bobing").click();
  await sees(page, "24.5");
});

const MARKUP = "</title><img src=x onerror=alert(1)>";

test(
  "a stranger's rules stay text",
  packed(enquiry(`game "${MARKUP}"\nshow d6 as "${MARKUP}"`, "<img>.rules")),
  async (page) => {
    await sees(page.locator(".report h1"), MARKUP);
    assert.equal(await page.locator("img:not(.cm-widgetBuffer)").count(), 0);
    assert.match(
      await page.locator("meta[http-equiv]").getAttribute("content"),
      /^default-src 'none'/,
    );
  },
);

test("a bad link gets a clear message", "", async (page) => {
  const good = packed(enquiry("show 2d6 + 3"));
  for (const [fragment, message] of [
    [good.slice(0, -3), "damaged"],
    [packed(enquiry(" ".repeat(50_000_000))), "too large"],
    [good.slice(0, 60) + (good[60] === "A" ? "B" : "A") + good.slice(61), "damaged"],
    [good.replace("v=1", "v=99"), "later gamecalc"],
    [packed(enquiry("show d6", "../up")), "damaged"],
    ["#game=nothing", "not here"],
  ]) {
    await page.goto(ADDRESS + fragment);
    await sees(page.getByRole("alert"), message);
  }
  await sees(page, "37.294%");
});

test("files open with their parents, and in another encoding", "", async (page) => {
  const file = (name, bytes) => ({ name, mimeType: "text/plain", buffer: Buffer.from(bytes) });
  const chooser = page.locator("input[type=file]");
  await chooser.setInputFiles([
    file(COINS.name, COINS.text),
    file(VARIANT.name, `\ufeff${VARIANT.text.replaceAll("\n", "\r\n")}`),
  ]);
  await sees(page, "25.000%");
  await chooser.setInputFiles(
    file("old.rules", [...Buffer.from("show d6 as "), 0xb5, 0xe3, 0xca, 0xfd]),
  );
  await button(page, "gbk").click();
  await sees(page.locator(".report"), "点数");
});

test("a browser that stores nothing says so", "", async (page) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await typeRules(page, "show 5d6");
  await sees(page, "will not store your work");
  await sees(page, "17.5");
});
