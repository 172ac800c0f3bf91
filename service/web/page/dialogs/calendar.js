// A month of dailies. Dates are written 2026-12-25.
import { h, icon, iconButton } from "../dom.js";
import { dateName } from "../words.js";

const WEEKDAYS = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];
const STATES = { won: "Won, ranked", practised: "Won in practice", tried: "Tried" };

function dayIn(date, monthsOn, day) {
  const [year, month] = date.split("-").map(Number);
  return new Date(Date.UTC(year, month - 1 + monthsOn, day)).toISOString().slice(0, 10);
}

export function daysOf(date) {
  const length = Number(dayIn(date, 1, 0).slice(8));
  return Array.from({ length }, (_, day) => dayIn(date, 0, day + 1));
}

export function calendar(chosen, today, tries, onChoose) {
  const days = daysOf(chosen);
  const earlier = iconButton("back", "Previous month", () => onChoose(dayIn(chosen, 0, 0)));
  const later = iconButton("forward", "Next month", () => onChoose(dayIn(chosen, 1, 1)));
  later.disabled = days.at(-1) >= today;

  const cells = days.map((date) => {
    const state = stateOf(tries.find((one) => one.date === date));
    const attributes = {
      type: "button",
      class: `day ${state}`,
      disabled: date > today,
      "aria-label": [dateName(date, { day: "numeric", month: "long" }), STATES[state]]
        .filter(Boolean)
        .join(", "),
      "aria-pressed": String(date === chosen),
      "aria-current": date === today && "date",
      onclick: () => onChoose(date),
    };
    return h("button", attributes, Number(date.slice(8)), starFor(state));
  });
  cells[0].style.gridColumnStart = new Date(days[0]).getUTCDay() || 7;

  const weekdays = WEEKDAYS.map((day) => h("span", { class: "muted", "aria-hidden": "true" }, day));
  const heading = h(
    "div",
    { class: "month" },
    earlier,
    dateName(chosen, { month: "long", year: "numeric" }),
    later,
  );
  const legend = Object.entries(STATES).map(([state, meaning]) =>
    h("li", {}, h("span", { class: `day ${state}` }, starFor(state)), meaning),
  );
  return h(
    "div",
    {},
    heading,
    h("div", { class: "calendar" }, weekdays, cells),
    h("ul", { class: "legend muted", "aria-label": "Legend" }, legend),
  );
}

function stateOf(tried) {
  if (!tried) return "";
  if (tried.ranked && tried.status === "won") return "won";
  return tried.solved ? "practised" : "tried";
}

const starFor = (state) => ["won", "practised"].includes(state) && icon("star");
