// The translations are model-written.
import { LANGUAGES } from "../words.ts";
import { de } from "./de.ts";
import { es } from "./es.ts";
import { fr } from "./fr.ts";
import { pt } from "./pt.ts";

for (const language of [de, es, fr, pt]) LANGUAGES.set(language.locale, language);
