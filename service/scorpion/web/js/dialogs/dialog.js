// Modal dialogs, and the parts of them that wait for the server.
import { button, fill, h, iconButton } from "../dom.js";

/** Returns `{body, close, closed}`; the last is a promise. */
export function openDialog(title, size = "") {
  const body = h("div", { class: "stack" });
  const close = () => dialog.close();
  const header = h("header", {}, h("h2", {}, title), iconButton("close", "Close", close));
  const dialog = h("dialog", { class: size, "aria-label": title, tabindex: -1 }, header, body);
  dialog.addEventListener("mousedown", (event) => event.target === dialog && close());
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve)).then(() =>
    dialog.remove(),
  );
  document.body.append(dialog);
  dialog.showModal();
  dialog.focus();
  return { body, close, closed };
}

/** A `grave` step can cost the player their records, so a stray Enter must decline it. */
export async function confirm(question, detail, yes, { no = "Cancel", grave = false } = {}) {
  const { body, close, closed } = openDialog(question, "narrow");
  let agreed = false;
  const agree = () => {
    agreed = true;
    close();
  };
  const [noButton, yesButton] = [button(no, close), button(yes, agree, grave ? "danger" : "primary")];
  fill(body, h("p", {}, detail), h("div", { class: "buttons" }, noButton, yesButton));
  (grave ? noButton : yesButton).focus();
  await closed;
  return agreed;
}

/** A part of a dialog that `load(build)` fills from the server. Only the latest load is shown. */
export function panel() {
  const element = h("div", { class: "stack" });
  let latest = 0;
  element.load = async (build) => {
    const mine = ++latest;
    if (!element.hasChildNodes()) fill(element, h("p", { class: "empty" }, "Loading…"));
    const content = await build().catch((problem) =>
      h("p", { class: "problem", role: "alert" }, problem.message),
    );
    if (latest === mine) fill(element, content);
  };
  return element;
}

/** `attempt(work)` runs one piece of work at a time, and `line` says why if it is refused. */
export function attempts() {
  const line = h("p", { class: "problem", role: "alert" });
  let busy = false;
  async function attempt(work) {
    if (busy) return;
    busy = true;
    fill(line);
    try {
      await work();
    } catch (problem) {
      fill(line, problem.message).scrollIntoView({ block: "nearest" });
    }
    busy = false;
  }
  return { line, attempt };
}
