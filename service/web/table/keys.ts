// Playing by keyboard.
import type { Commands } from "./commands.ts";
import type { Cursor } from "./cursor.ts";
import type { Notices } from "./notices.ts";
import type { Table } from "./table.ts";
import type { Say } from "./words.ts";

/** What keys need of the View. */
type Parts = Readonly<{ commands: Commands; cursor: Cursor; notices: Notices; table: Table; say: Say }>;

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Keys {
  /** What each letter does. Whoever puts controls round the table adds theirs. */
  readonly letters: Record<string, () => unknown>;
  lettersAreOn = true;
  readonly #view: Parts;

  constructor(view: Parts) {
    const { commands, cursor, notices, table } = view;
    this.#view = view;
    this.letters = {
      D: commands.deal,
      U: commands.undo,
      Y: commands.redo,
      F: commands.finish,
      M: () => cursor.nextMovable() || notices.toast(view.say("no_move")),
      H: async () => {
        const action = await commands.hint();
        if (action?.type === "deal") table.furniture.deal.focus();
        else if (action) cursor.goTo(action.card);
      },
    };
  }

  press(event: KeyboardEvent): void {
    const isTyped = event.target instanceof HTMLInputElement && event.target.type === "text";
    const command =
      !isTyped &&
      !event.altKey &&
      !event.defaultPrevented &&
      this.#view.table.game &&
      this.#commandFor(event);
    if (!command) return;
    event.preventDefault();
    command();
  }

  #commandFor({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): (() => unknown) | undefined {
    const { commands, cursor } = this.#view;
    const [letter, { card }] = [key.toUpperCase(), cursor];
    if (ctrlKey || metaKey) return { Z: shiftKey ? commands.redo : commands.undo, Y: commands.redo }[letter];
    if (key in ARROWS) return () => cursor.step(...ARROWS[key]);
    if (/^\d$/.test(key)) return card ? () => commands.move(card, (Number(key) + 9) % 10) : undefined;
    return this.lettersAreOn ? this.letters[letter] : undefined;
  }
}
