// Signs up and plays one ranked game. `npm run setup` packs the client and installs it; `npm start` plays.
import { Scorpion } from "scorpion-solitaire";

const url = process.env.SCORPION_URL ?? "http://127.0.0.1:8000";
const player = await new Scorpion({ url }).request("POST", "/v1/players", { name: "TypeScript bot", kind: "bot" });
const api = new Scorpion({ url, token: player.token });

const play = await api.start({ on_stuck: "end" });
play.addEventListener("rejected", ({ problem }) => console.error(problem.detail));
while (play.game.status === "playing") {
  // Idle moves are left out, since they can go on for ever.
  const move = play.game.legal_moves.find(({ idle }) => !idle);
  if (move) {
    play.move(move.card, move.to);
    continue;
  }
  if (play.game.reserve.can_deal) play.deal();
  await play.saved(); // only now does it wait, for the cards that it has not seen
}
const game = await play.saved();
console.log(`Game ${game.id}: ${game.status} after ${game.moves} moves, with ${game.score} points`);

const board = await api.request("GET", "/v1/leaderboards/win_rate", { kind: "bot", around: player.id });
const place = board.items.find((row) => row.player.id === player.id);
console.log(`Place ${place?.rank} of ${board.total} on the ladder`);
