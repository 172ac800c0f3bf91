// One tournament: its terms, its link, the player's next round and the board.
import { variantOf } from "../api/catalogue.js";
import { get, tournamentPath } from "../api/http.js";
import { button, fill, h, userText } from "../dom.js";
import { amendPlace, linkTo } from "../links.js";
import { dealGame } from "../modes/own-game.js";
import { isNamed } from "../player/account.js";
import { now } from "../time.js";
import { counted, dealName, momentName } from "../words.js";
import { board } from "./board.js";
import { openDialog, panel } from "./dialog.js";
import { linkToCopy } from "./fields.js";
import { openNaming } from "./naming.js";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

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

  function offer({ status, rounds, me: entry }) {
    const { rounds_started: started = 0, rounds_finished: finished = 0 } = entry ?? {};
    if (status !== "open" || finished === rounds) return null;
    if (!isNamed()) return button("Choose a name to enter", () => openNaming().then(show), "primary");
    return action(
      started > finished ? "Resume your round" : `Play round ${started + 1}`,
      playRound,
      "primary",
    );
  }

  function showAgainWhenItChanges({ status, starts_at: start, ends_at: end }) {
    const wait = Date.parse({ upcoming: start, open: end }[status]) - now();
    clearTimeout(timer);
    if (wait < LONGEST_TIMER_MS && body.isConnected) timer = setTimeout(show, Math.max(0, wait) + 1000);
  }

  function show() {
    content.load(async () => {
      const path = tournamentPath(id);
      const [tournament, standings] = await Promise.all([
        get(path),
        board("tournament", `${path}/leaderboard`),
      ]);
      fill(heading, userText(tournament.name));
      fill(buttons, button("Refresh", show), offer(tournament));
      showAgainWhenItChanges(tournament);
      return [
        h("p", {}, termsOf(tournament)),
        h("p", {}, `${statusOf(tournament)}.`, tournament.me && ` ${progressOf(tournament)}.`),
        linkToCopy("Link to send to your rivals", linkTo({ tournament: id })),
        standings,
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
  return `Everyone plays the same ${deals} of ${variantOf(tournament.variant).name}, once each. ${assists}. Most wins ranks first, then score, moves and time.`;
}
