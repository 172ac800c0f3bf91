// All that is public of the client. docs/reference/javascript.md describes it.
export { ScorpionError } from "./errors.ts";
export type { Play, PlayEvent, PlayOptions } from "./play.ts";
export { type RequestOptions, Scorpion, type ScorpionOptions } from "./scorpion.ts";
export type { Action, Game, Hint, NewGame, Problem, Schemas } from "./types.ts";
