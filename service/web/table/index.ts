// Defines <scorpion-table>. This is all that is public of it, with the client that it stands on.
export * from "../client/index.ts";
export { ScorpionTable } from "./element.ts";
export { ENGLISH as english, type Words } from "./words.ts";
