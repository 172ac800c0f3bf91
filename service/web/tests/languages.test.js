import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { source } from "./source.js";

const { en } = await source("table/languages/en.ts");
const tags = readdirSync(new URL("../table/languages", import.meta.url)).flatMap(
  (name) => name.match(/^(?!en)\w\w(?=\.ts)/) ?? [],
);
const valuesIn = (language) =>
  Object.fromEntries(Object.entries(language).map(([name, text]) => [name, new Set(text.match(/{\w*}/g))]));

test("four translations ship", () => assert.deepEqual(tags, ["de", "es", "fr", "pt"]));

for (const tag of tags)
  test(`${tag} has every sentence and every value, and leaves no sentence empty or in English`, async () => {
    const language = (await source(`table/languages/${tag}.ts`))[tag];
    assert.deepEqual(valuesIn(language), valuesIn(en));
    const isLeft = (name) =>
      !language[name].trim() || (language[name] === en[name] && / [a-z]{3}/.test(en[name]));
    assert.deepEqual(Object.keys(en).filter(isLeft), []);
    assert.equal(language.locale, tag);
  });
