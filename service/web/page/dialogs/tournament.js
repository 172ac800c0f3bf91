// One tournament: its terms, its link, the player's next round and the board.

import { now } from "../../client/time.ts";
import { variantOf } from "../api/catalogue.js";
import { get, tournamentPath } from "../api/http.js";
import { button, fill, h, userText } from "../dom.js";
import { amendPlace, linkTo } from "../links.js";
import { dealGame } from "../modes/own-game.js";
import { isNamed } from "../player/account.js";
import { noteInvitation } from "../player/invitations.js";
import { counted, dealName, duration, momentName, say } from "../words.js";
import { board, winnersTold } from "./board.js";
import { openDialog, panel } from "./dialog.js";
import { linkToCopy } from "./fields.js";
import { openNaming } from "./naming.js";

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const COUNTING_MS = 10_000;

export function openTournament(app, id) {
  const { heading, body, buttons, action, close, closed } = openDialog("Tournament", "wide");
  const content = panel();
  let timer;

  // With no round named, the server gives the first unfinished one, or else starts the next.
  async function playRound() {
    const { game, accepting } = app.play;
    if (!(accepting && game.deal.id === id))
      await app.start(() => dealGame({ deal: { kind: "tournament", id } }));
    close();
  }

  function offer({ status, rounds, me: entry, barred, barred_code: code, barred_args: values }) {
    const { rounds_started: started = 0, rounds_finished: finished = 0 } = entry ?? {};
    if (hasEnded({ status }) || finished === rounds) return null;
    if (barred) return h("p", { class: "muted" }, say(code, values, barred));
    if (status !== "open") return null;
    if (!isNamed()) return button("Choose a name to enter", () => openNaming().then(show), "primary");
    return action(
      started > finished ? "Resume your round" : `Play round ${started + 1}`,
      playRound,
      "primary",
    );
  }

  function showAgainWhenItChanges({ status, starts_at: start, ends_at: end }) {
    const wait =
      status === "closed" ? COUNTING_MS : Date.parse({ upcoming: start, open: end }[status]) - now();
    clearTimeout(timer);
    if (wait < LONGEST_TIMER_MS && body.isConnected) timer = setTimeout(show, Math.max(0, wait) + 1000);
  }

  function show() {
    content.load(async () => {
      const path = tournamentPath(id);
      const tournament = await get(path);
      const top = hasEnded(tournament) && (await get(`${path}/leaderboard`));
      noteInvitation(tournament);
      fill(heading, userText(tournament.name));
      fill(buttons, button("Refresh", show), offer(tournament));
      showAgainWhenItChanges(tournament);
      return [
        top && h("p", { class: "winner" }, winnersTold(top.items, tournament.status === "final")),
        h("p", {}, termsOf(tournament)),
        h("p", {}, `${statusOf(tournament)}.`, tournament.me && ` ${progressOf(tournament)}.`),
        !top && !tournament.barred && linkToCopy("Link to send to your rivals", linkTo({ tournament: id })),
        h("p", {}, h("a", { href: linkTo({ board: id }) }, "Show the board on the whole screen")),
        board({ tournament: id }),
      ];
    });
  }

  fill(body, content);
  show();
  amendPlace({ tournament: id });
  closed.then(() => {
    clearTimeout(timer);
    amendPlace({ tournament: null });
  });
}

const hasEnded = ({ status }) => status === "closed" || status === "final";

export function statusOf({ status, starts_at: start, ends_at: end }) {
  if (status === "upcoming") return `Starts ${momentName(start)}`;
  if (status === "open") return `Open until ${momentName(end)}`;
  return status === "final" ? `Ended ${momentName(end)}` : "Ended; the last results are being counted";
}

const progressOf = ({ rounds, me: entry }) =>
  `You have finished ${entry.rounds_finished} of ${counted(rounds, "round")}, and won ${entry.wins}`;

function termsOf(tournament) {
  const deals = counted(tournament.rounds, dealName(tournament).toLowerCase());
  const assists = tournament.assists === "none" ? "No undo or hints" : "Undo and hints are allowed";
  const limit = tournament.time_limit ? `, with ${duration(tournament.time_limit * 1000)} for a round` : "";
  return `Everyone plays the same ${deals} of ${variantOf(tournament.variant).name}, once each${limit}. ${assists}. Most wins ranks first, then score, moves and time.`;
}
