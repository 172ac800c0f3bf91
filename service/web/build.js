// Bundles the sources into service/scorpion/web, which is committed so that serving needs no Node.
// With --check it only fails if that folder is stale. With --package it builds the npm package's dist instead.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { build, transform } from "esbuild";
import { parse } from "svg-parser";

process.chdir(import.meta.dirname);
const SERVED = resolve("../scorpion/web");
const NOTE = "Generated from service/web by `make web`. Do not edit.";
const read = (path) => readFileSync(path, "utf8");

const drawingOf = ({ tagName, properties: { xmlns, ...attributes }, children }) => [
  tagName,
  attributes,
  ...children.map(drawingOf),
];

/** See table/assets.d.ts. */
const assets = {
  name: "assets",
  setup({ onLoad }) {
    onLoad({ filter: /\.svg$/ }, ({ path }) => ({
      contents: JSON.stringify(drawingOf(parse(read(path)).children[0])),
      loader: "json",
    }));
    onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: (await transform(read(path), { loader: "css", minify: true })).code,
      loader: "text",
    }));
  },
};

const banner = { js: `// ${NOTE}`, css: `/* ${NOTE} */` };
const common = { bundle: true, format: "esm", target: "es2022", banner, logLevel: "warning" };

async function servedFiles() {
  // Each script is whole, since an import would cost a round trip.
  const scripts = { "sdk/scorpion": "client/index.ts", "sdk/table": "table/index.ts", page: "page/main.js" };
  const options = { ...common, outdir: SERVED, minify: true, write: false };
  const builds = await Promise.all([
    build({ ...options, entryPoints: scripts, plugins: [assets] }),
    build({ ...options, entryPoints: ["page/css/page.css"] }),
  ]);
  const files = new Map(
    builds.flatMap(({ outputFiles }) => outputFiles.map(({ path, text }) => [relative(SERVED, path), text])),
  );
  files.set("scorpion.svg", `${read("table/scorpion.svg")}<!-- ${NOTE} -->\n`);
  // The server lets a browser keep a file that is asked for by its digest.
  const withDigest = (url, name) =>
    `${url}?v=${createHash("sha256").update(files.get(name)).digest("hex").slice(0, 12)}`;
  return files.set(
    "index.html",
    `${read("page/index.html").replace(/web\/([\w.]+)/g, withDigest)}<!-- ${NOTE} -->\n`,
  );
}

if (process.argv.includes("--package")) {
  rmSync("dist", { recursive: true, force: true });
  const entryPoints = { scorpion: "client/index.ts", table: "table/index.ts" };
  await build({ ...common, entryPoints, outdir: "dist", splitting: true, plugins: [assets] });
} else if (process.argv.includes("--check")) {
  const files = await servedFiles();
  const present = readdirSync(SERVED, { recursive: true }).filter((name) =>
    statSync(join(SERVED, name)).isFile(),
  );
  const stale = [...new Set([...files.keys(), ...present])].filter(
    (name) => !present.includes(name) || read(join(SERVED, name)) !== files.get(name),
  );
  if (stale.length > 0) {
    console.error(`Stale in service/scorpion/web: ${stale.join(", ")}. Run \`make web\`.`);
    process.exitCode = 1;
  }
} else {
  const files = await servedFiles();
  rmSync(SERVED, { recursive: true, force: true });
  for (const [name, text] of files) {
    mkdirSync(dirname(join(SERVED, name)), { recursive: true });
    writeFileSync(join(SERVED, name), text);
  }
}
