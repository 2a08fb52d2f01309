// usage: node web/build.js GAME
// Joins the engine in build/wasm, the page's code and the rule files into build/gamecalc.html,
// which opens on GAME. scripts/page runs it.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { buildSync } from "esbuild";

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const read = (path) => readFileSync(inProject(path), "utf8");
const packages = new Set();

function bundle(entry, options) {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: inProject("web"),
    entryPoints: [entry],
    target: ["safari15", "chrome86"], // WeChat's is the oldest Chromium
    bundle: true,
    minify: true,
    charset: "utf8",
    legalComments: "none", // they are all in the notices
    metafile: true,
    write: false,
    ...options,
  });
  for (const input of Object.keys(metafile.inputs)) {
    packages.add(/^node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0]);
  }
  return outputFiles[0].text;
}

function ruleFiles(folder) {
  const names = readdirSync(inProject(folder)).filter((name) => name.endsWith(".rules"));
  return names.sort().map((name) => ({ name, text: read(`${folder}/${name}`) }));
}

function packageNotice(folder) {
  const { name, version, author, license } = JSON.parse(read(`web/${folder}/package.json`));
  const file = readdirSync(inProject(`web/${folder}`)).find((name) => /^licen[cs]e/i.test(name));
  const terms = file ? read(`web/${folder}/${file}`) : `By ${author}; ${license} licence.\n`;
  return `## ${name} ${version}\n\n${terms}`;
}

const style = bundle("style/page.css");
const script = bundle("src/main.tsx").replaceAll("</script", "<\\/script");
const worker = bundle("src/engine/worker.ts", {
  alias: { "compiled-engine": inProject("build/wasm/web/engine/engine.js") },
  define: { "import.meta.url": '""' },
});
packages.delete(undefined);

// The shape of src/contents.ts.
const contents = {
  version: /project\(gamecalc VERSION (\S+)/.exec(read("CMakeLists.txt"))[1],
  opening: process.argv[2],
  shipped: ruleFiles("rules"),
  examples: ruleFiles("examples"),
  customs: ruleFiles("customs"),
  worker,
  engine: deflateSync(readFileSync(inProject("build/wasm/web/engine/engine.wasm"))).toString(
    "base64",
  ),
  notices: [
    read("NOTICES.md"),
    `This page has them from Debian's source packages:\n\n${read("build/wasm/versions")}`,
    `## Emscripten\n\n${read("build/wasm/LICENSE")}`,
    `## musl\n\n${read("build/wasm/COPYRIGHT")}`,
    ...[...packages].sort().map(packageNotice),
  ].join("\n"),
};

const parts = {
  hash: createHash("sha256").update(script).digest("base64"),
  style: `<style>${style}</style>`,
  contents: JSON.stringify(contents).replaceAll("<", "\\u003c"),
  script: `<script>${script}</script>`,
};
writeFileSync(
  inProject("build/gamecalc.html"),
  read("web/page.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]),
);
