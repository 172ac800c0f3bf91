// Imports what the built scripts do not export.
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

export function source(path) {
  const entryPoints = [fileURLToPath(new URL(`../${path}`, import.meta.url))];
  const [{ text }] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}
