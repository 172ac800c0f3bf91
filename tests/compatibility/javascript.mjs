// `node javascript.mjs SDK_FOLDER URL` plays with that folder's client, and prints its public names as JSON.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const [folder, url] = process.argv.slice(2);
const source = (name) => readFileSync(`${folder}/${name}`, "utf8");
const load = (name) => import(`data:text/javascript,${encodeURIComponent(source(name))}`);
const [client, table] = await Promise.all(["scorpion.js", "table.js"].map(load));
const names = [];
const add = (prefix, found) => names.push(...Array.from(found, (name) => prefix + name));
const members = Object.getOwnPropertyNames;

for (const [file, module] of Object.entries({ "scorpion.js": client, "table.js": table }))
  add(`${file} exports `, Object.keys(module));
add("Scorpion.", members(client.Scorpion.prototype));
const inherited = (it) => (it === Object.prototype ? [] : [...members(it), ...inherited(Object.getPrototypeOf(it))]);
for (const name of ["ScorpionTable", "ScorpionBoard"].filter((name) => name in table)) {
  add(`${name}.`, inherited(table[name].prototype));
  add(`${name} attribute `, table[name].observedAttributes);
}
for (const [name, sentence] of Object.entries(table.english)) {
  add("word ", [name]);
  add(`word ${name} `, sentence.match(/{\w+}/g) ?? []);
}
add("custom property ", source("table.js").match(/--scorpion-[a-z-]+/g));
for (const [given] of source("table.js").matchAll(/(?<=\bpart:|"part",)[^,)}]+/g))
  add("part ", given.match(/(?<=")[a-z-]+(?=")/g) ?? []);

const play = await new client.Scorpion({ url }).start({ deal: { kind: "numbered", number: 5 } });
add("Play.", [...Object.keys(play), ...members(Object.getPrototypeOf(play))]);
for (const type of ["change", "end"])
  play.addEventListener(type, ({ detail }) => add(`event ${type} has `, Object.keys(detail)));
assert.throws(
  () => play.move("2S"),
  (error) => error instanceof client.ScorpionError && add("ScorpionError.", Object.keys(error)) > 0,
);
play.move("9H");
play.undo();
play.resign();
assert.equal((await play.saved()).version, 3);
console.log(JSON.stringify(names));
