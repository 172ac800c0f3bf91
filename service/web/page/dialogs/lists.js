// Figures, tables and lists, as the dialogs show them.
import { get } from "../api/http.js";
import { h, icon } from "../dom.js";
import { attempts } from "./dialog.js";

/** From `{label: figure}`. */
export function totals(figures) {
  const items = Object.entries(figures).map(([label, figure]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, figure ?? "–")),
  );
  return h("dl", { class: "totals" }, items);
}

/** The cell at `nameAt` names its row. */
export function table(headings, rows, nameAt = 0) {
  const head = headings.map((text, place) =>
    h("th", { scope: "col", class: place === nameAt && "name" }, text),
  );
  const cell = (content, place) =>
    place === nameAt ? h("th", { scope: "row", class: "name" }, content) : h("td", {}, content ?? "–");
  const body = rows.map(({ cells }) => h("tr", {}, cells.map(cell)));
  return h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}

/** Hands the first page of one of the API's lists to `onPage`, and resolves to the button for the next. */
export async function pager(path, query, onPage) {
  const { line, action } = attempts();
  const more = action("Show more", addPage);
  let cursor = null;

  async function addPage() {
    const page = await get(path, { ...query, cursor });
    onPage(page);
    cursor = page.next_cursor;
    more.hidden = !cursor;
  }

  await addPage();
  return [line, more];
}

export const rows = (items) => h("ul", { class: "rows" }, items);
export const row = (title, detail, ...after) => h("li", {}, described(title, detail), after);
export const nothing = (text) => h("p", { class: "empty" }, text);

export function achievementRow({ name, description }, earned) {
  const state = h("span", { class: "unseen" }, earned ? "Earned" : "Not yet earned");
  return h("li", { class: earned && "earned" }, icon("star"), described(name, description), state);
}

const described = (title, detail) => h("div", {}, h("b", {}, title), h("p", { class: "muted" }, detail));
