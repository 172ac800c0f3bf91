// Signs up and plays one ranked game. Every type comes from openapi.yaml.
import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { components, paths } from "./generated/api.js";

type Schemas = components["schemas"];
type Action = Schemas["BatchRequest"]["actions"][number];

function unwrap<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

// Idle moves are left out, since they can go on for ever.
function choose(game: Schemas["Game"]): Action {
  return game.legal_moves.find((move) => !move.idle) ?? { type: "deal" };
}

const baseUrl = process.env.SCORPION_URL ?? "http://127.0.0.1:8000";
const player = unwrap(
  await createClient<paths>({ baseUrl }).POST("/v1/players", { body: { name: "TypeScript bot", kind: "bot" } }),
);
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${player.token}` } });

let game = unwrap(await api.POST("/v1/games", { body: { on_stuck: "end" } }));
while (game.status === "playing") {
  game = unwrap(
    await api.POST("/v1/games/{game_id}/actions", {
      params: { path: { game_id: game.id }, header: { "Idempotency-Key": randomUUID() } },
      body: { actions: [choose(game)], version: game.version },
    }),
  );
}
console.log(`Game ${game.id}: ${game.status} after ${game.moves} moves, with ${game.score} points`);

const board = unwrap(
  await api.GET("/v1/leaderboards/{metric}", {
    params: { path: { metric: "win_rate" }, query: { kind: "bot", around: player.id } },
  }),
);
const place = board.items.find((row) => row.player.id === player.id);
console.log(`Place ${place?.rank} of ${board.total} on the ladder`);
