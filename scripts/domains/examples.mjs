// What the adapter sees of the forms of made-up domains, beside what they stand for.
import { Random } from "../../dist/random.js";
import { DomainText } from "../../dist/train/adapt/domain-text.js";
import { prepareSurveys } from "../../dist/train/adapt/evidence.js";
import { isSuspect } from "../../dist/train/adapt/read-words.js";
import { WEIGHTS } from "../../dist/train/adapt/weights.js";
import { countLabels } from "../../dist/train/labels.js";
import { madeUpDomain } from "./made-up.mjs";
import { pick, TOPICS } from "./rows.mjs";

export const NAMES = Object.keys(WEIGHTS);
/** The topics that scripts/domain-accuracy.mjs scores are never fitted. */
const FITTED = Object.keys(TOPICS).filter((topic) => topic !== "food" && topic !== "health");
const KINDS = ["notes", "notes", "notes", "catalogue", "catalogue", "prose"];
const MOST_RARE_FORMS = 250;

/** Each example is a form: its weight, and for each candidate its features, its target and that target's true share. */
export function* examplesOf(seed, general, tables) {
  const random = new Random(seed);
  const kind = KINDS[seed % KINDS.length];
  const rows = pick(random, [400, 1000, 2500, 5000, 9000]) / (kind === "prose" ? 2 : 1);
  const clean = random.below(3) === 0 ? pick(random, [100, 400, 1500, 5000]) : 0;
  const made = madeUpDomain({ topic: pick(random, FITTED), kind, rows, clean, seed }, general);
  const labels = countLabels(made.corpus);
  const usesOf = (form) => [...labels.get(form).values()].reduce((sum, count) => sum + count);
  const shareOf = (form, target) => (labels.get(form).get(target) ?? 0) / usesOf(form);
  const domain = new DomainText(
    made.corpus.map(({ text }) => text),
    made.clean,
    tables,
  );
  const all = [...domain.words.values()].filter(
    (word) => isSuspect(word, general) && labels.has(word.key) && word.key !== "w/o",
  );
  const rareShare = Math.min(1, MOST_RARE_FORMS / all.filter(({ places }) => places.length < 3).length);
  const suspects = all.filter(({ places }) => places.length >= 3 || random.fraction() < rareShare);
  const surveyWith = prepareSurveys(
    suspects.map(({ key }) => key),
    domain,
    general,
  );

  // As a first round sees them, and as a later one that has understood most.
  const meanings = new Map(Object.entries(general.settings.language.signs));
  for (const weight of [0.4, 1]) {
    const survey = surveyWith(new Map(meanings));
    for (const word of suspects.filter(({ places }) => weight === 1 || places.length >= 2)) {
      const evidence = survey.evidenceOn(word);
      const options = evidence.map(({ target, features }) => ({
        target,
        share: shareOf(word.key, target),
        values: Float32Array.from(NAMES, (name) => features[name] ?? 0),
      }));
      if (options.length > 0) yield { weight: weight * Math.min(8, Math.sqrt(word.places.length)), options };
      const right = options.find(({ share }) => share > 0.5);
      if (right && random.fraction() < 0.8) meanings.set(word.key, right.target);
    }
  }
}
