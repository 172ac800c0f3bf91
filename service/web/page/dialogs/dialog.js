// Modal dialogs, and the parts of them that wait for the server.
import { button, fill, h, iconButton } from "../dom.js";
import { connectionNotice } from "../notices.js";

let opened = 0;

const openDialogs = () => [...document.querySelectorAll("dialog[open]")];
export const topDialog = () => openDialogs().at(-1) ?? null;

export const dialogsOpened = () => opened;

export function closeDialogs() {
  for (const dialog of openDialogs().reverse()) dialog.close();
}

/**
 * The `body` scrolls. The `buttons` stay in sight below it, with the reason why an `attempt` was refused.
 * `closed` is a promise.
 */
export function openDialog(title, size = "") {
  const id = `dialog-${++opened}`;
  const close = () => dialog.close();
  const { line, attempt, action } = attempts();
  const heading = h("h2", { id }, title);
  const body = h("div", { class: "stack body" });
  const buttons = h("div", { class: "buttons" });
  const dialog = h(
    "dialog",
    { class: size, "aria-labelledby": id, tabindex: -1 },
    connectionNotice(),
    h("div", { class: "heading" }, heading, iconButton("close", "Close", close)),
    body,
    h("div", { class: "foot" }, line, buttons),
  );
  dialog.addEventListener("mousedown", (event) => event.target === dialog && close());
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve)).then(() =>
    dialog.remove(),
  );
  // A keyboard can scroll only what it can focus.
  new ResizeObserver(() => {
    if (body.scrollHeight > body.clientHeight) body.tabIndex = 0;
  }).observe(body);
  document.body.append(dialog);
  dialog.showModal();
  dialog.focus();
  return { heading, body, buttons, attempt, action, close, closed };
}

/**
 * `answers` are `{label, value, kind}`, and the last has the focus. The question resolves to the chosen value,
 * or to undefined if it is declined or its `signal` aborts. A `grave` step can cost the player their records,
 * so there a stray Enter declines.
 */
export async function ask(question, detail, answers, { no = "Cancel", grave = false, signal } = {}) {
  const { body, buttons, close, closed } = openDialog(question, "narrow");
  let chosen;
  const answer = ({ label, value, kind }) =>
    button(
      label,
      () => {
        chosen = value;
        close();
      },
      kind,
    );
  fill(body, h("div", { class: "stack" }, detail));
  fill(buttons, button(no, close), answers.map(answer));
  (grave ? buttons.firstChild : buttons.lastChild).focus();
  signal?.addEventListener("abort", close);
  await closed;
  return chosen;
}

export async function confirm(question, detail, label, options = {}) {
  const yes = { label, value: true, kind: options.grave ? "danger" : "primary" };
  return Boolean(await ask(question, h("p", {}, detail), [yes], options));
}

/** A part of a dialog that `load(build)` fills from the server. Only the latest load is shown. */
export function panel() {
  const element = h("div", { class: "stack" });
  let latest = 0;
  element.load = async (build) => {
    const mine = ++latest;
    if (!element.hasChildNodes()) fill(element, h("p", { class: "empty" }, "Loading…"));
    const content = await build().catch((problem) => [
      h("p", { class: "problem", role: "alert" }, problem.message),
      !problem.refused && button("Try again", () => element.load(build)),
    ]);
    if (latest === mine) fill(element, content);
  };
  return element;
}

/**
 * `attempt(work)` runs one piece of work at a time, and `line` says why if it is refused.
 * `action(label, work, kind)` is a button that attempts it, and `tell(news)` says in `line` what was done.
 */
export function attempts() {
  const line = h("p", { class: "problem", role: "alert" });
  let busy = false;
  async function attempt(work) {
    if (busy) return;
    busy = true;
    fill(line).classList.remove("news");
    try {
      await work();
    } catch (problem) {
      fill(line, problem.message).scrollIntoView({ block: "nearest" });
    }
    busy = false;
  }
  const action = (label, work, kind) => button(label, () => attempt(work), kind);
  const tell = (news) => fill(line, news).classList.add("news");
  return { line, attempt, action, tell };
}
