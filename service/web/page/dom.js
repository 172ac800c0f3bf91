// Building elements: the table's ways, and a few more.
import { h, icon } from "../table/dom.ts";

export { button, fill, h, icon, tool } from "../table/dom.ts";

export const byId = (id) => document.getElementById(id);

/** A name that a user wrote. Isolated, so that one in a right-to-left script does not reorder its sentence. */
export const userText = (text) => h("bdi", {}, text);

export function iconButton(name, label, onclick) {
  return h(
    "button",
    { type: "button", class: "tool", title: label, "aria-label": label, onclick },
    icon(name),
  );
}
