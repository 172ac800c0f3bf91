// What benchmarks/browser.py runs in the page, so that no time is lost between the two.

const nextFrame = () => new Promise(requestAnimationFrame);
const table = () => document.querySelector("scorpion-table");
const find = (selector) => table()?.shadowRoot?.querySelector(selector);

async function frameWith(condition) {
  do await nextFrame();
  while (!condition());
  return performance.now();
}

window.firstCard = frameWith(() => find("[data-card]"));

const heard = (type, condition) =>
  new Promise((resolve) =>
    addEventListener(`scorpion-${type}`, ({ detail }) => condition(detail) && resolve(performance.now())),
  );
window.rankAfterWin = Promise.all([
  heard("end", ({ game }) => game.status === "won"),
  heard("result", ({ rank, current_streak: streak }) => rank && streak),
]).then(([won, shown]) => shown - won);

function press({ type, card, to }, { legal_moves: moves }) {
  const element = find(type === "deal" ? "#deal" : `[data-card='${card}']`);
  if (type === "deal" || moves.find((move) => move.card === card).to === to) return element.click();
  element.focus();
  element.dispatchEvent(new KeyboardEvent("keydown", { key: String(to + 1), bubbles: true }));
}

/** For each action: the ms until its card `moved`, those that it then `waited`, and whether it `needsServer`. */
window.playOn = async (actions, pace) => {
  const { play } = table();
  const hidden = ({ columns }) => columns.reduce((sum, column) => sum + column.hidden, 0);
  const isWhole = ({ columns, end_reason: ended }) =>
    columns.every((column) => column.cards.length > 0 || column.hidden === 0) && !(ended && play.pending);
  const turns = [];
  for (const action of actions) {
    await new Promise((resolve) => setTimeout(resolve, pace));
    await frameWith(() => !action.card || find(`[data-card='${action.card}']`));
    const [before, start] = [play.game, performance.now()];
    press(action, before);
    const isThere = () => find(`[data-column='${action.to}'] [data-card='${action.card}']`);
    const shown = action.card ? await frameWith(isThere) : start;
    while (!(play.game.version > before.version && isWhole(play.game)))
      await new Promise((resolve) => play.addEventListener("change", resolve, { once: true }));
    const isNew = before.ranked && (action.type === "deal" || hidden(play.game) < hidden(before));
    turns.push({
      moved: shown - start,
      waited: performance.now() - shown,
      needsServer: isNew || play.game.status === "won",
    });
  }
  return turns;
};
