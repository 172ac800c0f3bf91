// The page's one <scorpion-table>. The page chooses its games, and puts its own controls round it.
import { art } from "../table/cards.ts";
import { ScorpionTable, viewOf } from "../table/element.ts";

export const element = Object.assign(new ScorpionTable(), { play: null });
element.setAttribute("controls", "none");
document.querySelector("main").append(element);
document.body.append(art()); // for the cards in Settings

export const view = viewOf(element);
