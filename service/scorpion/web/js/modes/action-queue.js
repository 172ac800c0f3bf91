// Sends a player's actions on one game, one at a time. A quick player may be an action or two ahead of the
// server. But an action is meant for the table that the player expects, so it is dropped if one before it
// fails, or takes so long that the player may only have lost patience.

const PATIENCE_MS = 1000;

export class ActionQueue {
  /** The action that is on its way, with the `version` that it was sent for. */
  sending = null;
  /** Resolves when the queue is empty. */
  emptied = Promise.resolve();
  #waiting = [];
  #dropped = [];
  #game;

  /**
   * `game.send(action)` resolves to the game that the action led to. `game.onTrouble` gets the actions
   * `dropped` since the queue was last empty, and the one that `failed` with its `problem`, if one did.
   */
  constructor(game) {
    this.#game = game;
  }

  /** `action.seen` is the version that was on the table when the player asked for it. */
  add(action) {
    this.#waiting.push(action);
    if (this.sending) setTimeout(() => this.#dropIfStillWaiting(action), PATIENCE_MS);
    else this.emptied = this.#sendAll(action.seen);
    return this.emptied;
  }

  async #sendAll(firstVersion) {
    this.#dropped = [];
    for (let version = firstVersion; this.#waiting.length; ) {
      const action = { ...this.#waiting.shift(), version };
      this.sending = action;
      try {
        const game = await this.#game.send(action);
        version = game.version;
        if (game.end_reason) this.#waiting = [];
      } catch (problem) {
        this.#dropFrom(0);
        this.#game.onTrouble({ dropped: this.#dropped, failed: action, problem });
      }
    }
    this.sending = null;
  }

  #dropIfStillWaiting(action) {
    const place = this.#waiting.indexOf(action);
    // The game's stream may show an action's effect while its reply is still on the way.
    const sawTheEffect = place === 0 && action.seen > this.sending.version;
    if (place < 0 || sawTheEffect) return;
    this.#dropFrom(place);
    this.#game.onTrouble({ dropped: this.#dropped });
  }

  #dropFrom(place) {
    const named = (action) => ({ ...action, repeats: action.name === this.sending.name });
    this.#dropped.push(...this.#waiting.splice(place).map(named));
  }
}
