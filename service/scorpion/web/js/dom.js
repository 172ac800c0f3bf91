// Building elements. Strings always become text nodes, so a player's name can never become markup.
import { artUrl } from "./links.js";

export const byId = (id) => document.getElementById(id);

/** `h("p", {class: "muted", onclick}, "text", child)`. Null and false attributes and children are left out. */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isGiven));
  return element;
}

/** A name that a user wrote. Isolated, so that one in a right-to-left script does not reorder its sentence. */
export const userText = (text) => h("bdi", {}, text);

export function icon(name) {
  const drawing = svg("use", { href: artUrl(`icons.svg#${name}`) });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, drawing);
}

export function button(label, onclick, kind = "") {
  return h("button", { type: "button", class: `button ${kind}`, onclick }, label);
}

export function tool(name, label, onclick, key) {
  const title = key ? `${label} (${key})` : label;
  const attributes = { type: "button", class: "tool", title, "aria-label": label, "aria-keyshortcuts": key };
  return h("button", { ...attributes, onclick }, icon(name), h("span", {}, label));
}

export function iconButton(name, label, onclick) {
  return h(
    "button",
    { type: "button", class: "tool", title: label, "aria-label": label, onclick },
    icon(name),
  );
}

const isGiven = (value) => value !== null && value !== undefined && value !== false;

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (!isGiven(value)) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}
