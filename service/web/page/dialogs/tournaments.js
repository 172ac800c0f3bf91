// Challenges: the player's tournaments, and making a new one.

import { HOUR_MS, now } from "../../client/time.ts";
import { catalogue, rulesFrom } from "../api/catalogue.js";
import { create } from "../api/http.js";
import { button, fill, h, userText } from "../dom.js";
import { isManaged, isNamed } from "../player/account.js";
import { invitations } from "../player/invitations.js";
import { counted, LEVEL_CHOICES, LEVELS } from "../words.js";
import { openDialog, panel } from "./dialog.js";
import { choices, dropDown, field, formIn, named, textInput, toggle } from "./fields.js";
import { nothing, pager, row, rows } from "./lists.js";
import { openNaming } from "./naming.js";
import { openTournament, statusOf } from "./tournament.js";

const ROUNDS = named({ 1: "1", 3: "3", 5: "5", 10: "10" });
const HOURS = named({ 1: "An hour", 24: "A day", 72: "Three days", 168: "A week" });

export function openTournaments(app) {
  const { body, buttons, close } = openDialog("Challenges");
  const mine = panel();

  function open({ id }) {
    close();
    openTournament(app, id);
  }

  async function challenge() {
    if (!isNamed()) await openNaming();
    if (isNamed()) openNewTournament(app, open);
  }

  const tournamentRow = (tournament) =>
    row(
      userText(tournament.name),
      `${statusOf(tournament)} · ${counted(tournament.entrants, "player")}`,
      button("Open", () => open(tournament)),
    );

  mine.load(async () => {
    const invited = await invitations();
    const list = rows(invited.map(tournamentRow));
    const isNew = (tournament) => invited.every(({ id }) => id !== tournament.id);
    const add = ({ items }) => list.append(...items.filter(isNew).map(tournamentRow));
    const more = isNamed() && (await pager("/tournaments", {}, add));
    return list.hasChildNodes()
      ? [list, more]
      : nothing("The tournaments that you make, enter or are invited to will be here.");
  });
  const purpose = isManaged()
    ? "The site that signed you in makes your tournaments."
    : "Send your friends a link, and see who does best on the same secret deals.";
  fill(body, h("p", {}, purpose), mine);
  fill(buttons, !isManaged() && button("Challenge a friend", challenge, "primary"));
}

function openNewTournament(app, onMade) {
  const dialog = openDialog("New challenge");
  const name = textInput({ required: true, value: "Friendly challenge" });
  const { variant } = rulesFrom(app.table.game?.rules);
  const chosen = { variant, level: "any", rounds: "3", hours: "24", assists: false };
  const set = (key) => (value) => (chosen[key] = value);
  const choice = (label, key, options) => dropDown(label, options, chosen[key], set(key));
  // Set by the first try, so that a second one after a lost reply is the same request.
  let startedAt;

  async function make() {
    startedAt ??= now();
    const tournament = await create("/tournaments", {
      name: name.value,
      ends_at: new Date(startedAt + chosen.hours * HOUR_MS).toISOString(),
      rounds: Number(chosen.rounds),
      variant: chosen.variant,
      deal: { kind: "winnable", ...(chosen.level in LEVELS && { difficulty: chosen.level }) },
      assists: chosen.assists ? "allowed" : "none",
    });
    dialog.close();
    onMade(tournament);
  }

  formIn(dialog, "Make the link", make, [
    field("Name", name),
    h(
      "div",
      { class: "filters" },
      choice("Variant", "variant", catalogue.variants),
      choice("Rounds", "rounds", ROUNDS),
      choice("Open for", "hours", HOURS),
    ),
    choices("Level", LEVEL_CHOICES, chosen.level, set("level")),
    toggle("Allow undo and hints", "Without them, a round ends when it is stuck.", false, set("assists")),
  ]);
}
