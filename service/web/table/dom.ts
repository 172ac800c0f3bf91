// Building elements. Strings always become text nodes, so a player's name can never become markup.
import { ICONS } from "./icons.ts";

type Absent = null | undefined | false;
type Attributes = Record<string, string | number | boolean | Absent | (() => unknown)>;
export type Content = Node | string | number | Absent | Content[];

/** `h("p", {class: "muted", onclick}, "text", child)`. Null and false attributes and children are left out. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Content[]
) {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Content[]): SVGElement {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function fill<Parent extends ParentNode>(parent: Parent, ...children: Content[]): Parent {
  parent.replaceChildren(...((children as unknown[]).flat(Infinity).filter(isGiven) as (Node | string)[]));
  return parent;
}

export const icon = (name: keyof typeof ICONS): SVGElement =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

export const button = (label: Content, onclick: () => unknown, kind = ""): HTMLButtonElement =>
  h("button", { type: "button", class: `button ${kind}`, part: "button", onclick }, label);

export function tool(
  name: keyof typeof ICONS,
  label: string,
  onclick: () => unknown,
  key?: string,
): HTMLButtonElement {
  const title = key ? `${label} (${key})` : label;
  const attributes = {
    type: "button",
    class: "tool",
    part: "control",
    title,
    "aria-label": label,
    "aria-keyshortcuts": key,
  };
  return h("button", { ...attributes, onclick }, icon(name), h("span", {}, label));
}

/** The element and all that is around it, through shadow roots too. */
export function lineageOf(element: Element): Element[] {
  const around = element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot)?.host;
  return around ? [element, ...lineageOf(around)] : [element];
}

const isGiven = (value: unknown) => value !== null && value !== undefined && value !== false;

function build<Built extends Element>(element: Built, attributes: Attributes, children: Content[]): Built {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (isGiven(value)) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, children);
}
