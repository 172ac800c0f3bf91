// The API's types. openapi.ts is generated from openapi.yaml.
import type { components, paths } from "./openapi.ts";

export type Schemas = components["schemas"];
export type Game = Schemas["Game"];
export type HistoryItem = Schemas["HistoryItem"];
export type Hint = Schemas["Hint"];
export type NewGame = Schemas["NewGame"];
export type Problem = Schemas["Problem"];
export type Change = Game["changes"][number];
export type Action =
  { type: "move"; card: string; to?: number } | { type: "deal" | "undo" | "redo" | "restart" | "resign" };

/** What is used of a browser's `Storage`. */
export interface Store {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

type SegmentFits<Given, Wanted> = Wanted extends `{${string}}` ? true : Given extends Wanted ? true : false;
type Fits<Path, Route> = Route extends `${infer Wanted}/${infer RouteRest}`
  ? Path extends `${infer Given}/${infer PathRest}`
    ? SegmentFits<Given, Wanted> extends true
      ? Fits<PathRest, RouteRest>
      : false
    : false
  : Path extends `${string}/${string}`
    ? false
    : SegmentFits<Path, Route>;
type RouteOf<Path> = Path extends `${infer Bare}?${string}`
  ? RouteOf<Bare>
  : Path extends keyof paths
    ? Path
    : { [Route in keyof paths]: Fits<Path, Route> extends true ? Route : never }[keyof paths];
type Operation<M extends Method, Path> = NonNullable<paths[RouteOf<Path>][Lowercase<M>]>;

type Content<Message> = Message extends { content: infer Media }
  ? Media extends { "application/json": infer Json }
    ? Json
    : string
  : undefined;
type ReplyOf<Op> = Op extends { responses: infer All }
  ? Content<All[keyof All & (200 | 201 | 202 | 204)]>
  : never;
type BodyOf<Op> = Op extends { requestBody?: infer Body } ? Content<Body> : never;
type QueryOf<Op> = Op extends { parameters: { query?: infer Query } } ? Query : never;

/** A path that is not known until the program runs has no types. */
export type Reply<M extends Method, Path> = string extends Path ? unknown : ReplyOf<Operation<M, Path>>;
export type Input<M extends Method, Path> = string extends Path
  ? object
  : M extends "GET"
    ? QueryOf<Operation<M, Path>>
    : BodyOf<Operation<M, Path>>;
