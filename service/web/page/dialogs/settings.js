// The look of the game. Each choice applies at once, and follows a player to their other devices.

import { cardPicture } from "../../table/cards.ts";
import { fill, h } from "../dom.js";
import { choosePreferences } from "../player/account.js";
import { preferences } from "../player/preferences.js";
import { view } from "../table.js";
import { openDialog } from "./dialog.js";
import { choices, named, toggle } from "./fields.js";

const BACKS = named({ crimson: "Crimson", midnight: "Midnight", dune: "Dune", onyx: "Onyx" });
const TABLES = named({ green: "Green", blue: "Blue", wine: "Wine", slate: "Slate" });
const SWITCHES = {
  four_colour: ["Four-colour deck", "Blue diamonds and green clubs."],
  large_cards: ["Large cards", "Plain faces, with the largest print that fits."],
  show_moves: ["Highlight moves", "Tints the cards that have a useful move."],
  reduced_motion: ["Reduce motion", "Always on if your device asks for it."],
  sounds: ["Sounds", "Quiet ones, for moves, finished runs and a win."],
  shortcuts: ["Letter shortcuts", "Turn off if they clash with speech input."],
};

export function openSettings() {
  const { body, buttons } = openDialog("Settings");
  const sample = h("div", { class: "sample" }, [undefined, "KS", "QH", "JC", "TD"].map(cardPicture));
  const showFace = () => (sample.dataset.face = preferences.large_cards ? "bold" : "classic");
  const set = (name) => async (value) => {
    const saving = choosePreferences({ [name]: value });
    showFace();
    if (name === "sounds") view.sounds.sound("turned");
    const failure = await saving;
    const told =
      failure && `This holds on this device, but could not be saved for your others. ${failure.message}`;
    fill(buttons, told && h("p", { class: "muted", role: "status" }, told));
  };
  const swatches = (name, options, content) =>
    options.map((option) => ({
      ...option,
      picture: h("span", { class: "swatch", [`data-${name}`]: option.id }, content?.()),
    }));

  showFace();
  fill(
    body,
    sample,
    choices("Card back", swatches("back", BACKS, cardPicture), preferences.back, set("back")),
    choices("Table", swatches("table", TABLES), preferences.table, set("table")),
    Object.entries(SWITCHES).map(([name, words]) => toggle(...words, preferences[name], set(name))),
  );
}
