// The variants and options, as the server describes them.
import { get } from "./http.js";

export const catalogue = { variants: [], options: {} };

export async function loadCatalogue() {
  const { items, options } = await get("/variants", {}, { token: null });
  Object.assign(catalogue, { variants: items, options });
}

export const variantOf = (id) => catalogue.variants.find((variant) => variant.id === id);
export const variantName = ({ rules }) => variantOf(rules.variant).name;
export const optionOf = (option, id) => catalogue.options[option].find((value) => value.id === id);

const OPTION_NAMES = { reserve: "Reserve", completed_runs: "Finished runs" };
export const optionName = (option) => OPTION_NAMES[option] ?? option.replaceAll("_", " ");

/** Whole rules from what was remembered, which may be partial or from another version of the server. */
export function rulesFrom(wanted = {}) {
  const options = Object.entries(catalogue.options).map(([option, values]) => [
    option,
    (optionOf(option, wanted[option]) ?? values.find((value) => value.default)).id,
  ]);
  return { variant: (variantOf(wanted.variant) ?? catalogue.variants[0]).id, ...Object.fromEntries(options) };
}
