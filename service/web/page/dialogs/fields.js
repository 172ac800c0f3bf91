// Form fields. Choices are `{id, name, description}`, as /v1/variants gives them.
import { button, fill, h } from "../dom.js";
import { attempts } from "./dialog.js";

let groups = 0;

/** Radio buttons. As `tiles`, each shows its description; otherwise the chosen one's stands below. */
export function choices(label, options, chosen, onChoose, { tiles = false, unlabelled = false } = {}) {
  const name = `choice-${++groups}`;
  const note = h("p", { class: "muted" });
  const describe = (id) => fill(note, options.find((option) => option.id === id)?.description);
  const radios = options.map(({ id, name: title, description, picture }) => {
    const onchange = () => {
      describe(id);
      onChoose(id);
    };
    const input = h("input", { type: "radio", name, checked: id === chosen, "aria-label": title, onchange });
    return h(
      "label",
      { class: "choice" },
      input,
      picture,
      h("b", {}, title),
      tiles && h("small", {}, description),
    );
  });
  const legend = h("legend", { class: unlabelled && "unseen" }, label);
  const described = !tiles && options.some((option) => option.description);
  const row = h("div", { class: tiles ? "choices tiles" : "choices" }, radios);
  return h("fieldset", {}, legend, row, described && describe(chosen));
}

export function dropDown(label, options, chosen, onChoose) {
  const items = options.map(({ id, name }) => h("option", { value: id, selected: id === chosen }, name));
  return field(
    label,
    h("select", { "aria-label": label, onchange: ({ target }) => onChoose(target.value) }, items),
  );
}

export function toggle(label, description, on, onToggle) {
  const onchange = ({ target }) => onToggle(target.checked);
  const input = h("input", { type: "checkbox", role: "switch", checked: on, onchange });
  return h(
    "label",
    { class: "switch" },
    h("span", {}, label, h("small", { class: "muted" }, description)),
    input,
  );
}

export const field = (label, input) => h("label", { class: "field" }, h("span", {}, label), input);
export const textInput = (attributes) => h("input", { type: "text", autocomplete: "off", ...attributes });
export const named = (names) => Object.entries(names).map(([id, name]) => ({ id, name }));

/** Fills a dialog with a form. Its button, which is returned, stays in sight below. */
export function formIn({ body, buttons, attempt }, label, onSubmit, fields) {
  const id = `form-${++groups}`;
  fill(body, h("form", { id, class: "stack", onsubmit: submitting(attempt, onSubmit) }, fields));
  return fill(buttons, h("button", { class: "button primary", form: id }, label)).firstChild;
}

/** A form that shows why the server refused it. */
export function oneLineForm(label, action, onSubmit, { value, kind = "primary" } = {}) {
  const { line, attempt } = attempts();
  const input = textInput({ required: true, value });
  return h(
    "form",
    { class: "stack", onsubmit: submitting(attempt, () => onSubmit(input.value)) },
    h("div", { class: "inline" }, field(label, input), h("button", { class: `button ${kind}` }, action)),
    line,
  );
}

const submitting = (attempt, work) => (event) => {
  event.preventDefault();
  attempt(work);
};

export function linkToCopy(label, link) {
  const input = textInput({ readonly: true, value: link, onfocus: () => input.select() });
  const copy = button("Copy", async () => {
    input.select();
    // navigator.clipboard exists only on https and localhost.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    if (copied || document.execCommand("copy")) fill(copy, "Copied");
  });
  return h("div", { class: "inline" }, field(label, input), copy);
}
