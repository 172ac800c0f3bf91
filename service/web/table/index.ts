// Defines <scorpion-table> and <scorpion-board>. This is all that is public of them, with their client.
import "./languages/index.ts";

export * from "../client/index.ts";
export { ScorpionBoard } from "./board.ts";
export { type ResultDetail, ScorpionTable } from "./element.ts";
export { en as english } from "./languages/en.ts";
export type { Words } from "./words.ts";
