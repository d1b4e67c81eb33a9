// What the adapter sees of the forms of made-up domains, beside what they stand for.
import { Random } from "../../dist/random.js";
import { DomainText } from "../../dist/train/adapt/domain-text.js";
import { isSuspect, ROUNDS, readWords } from "../../dist/train/adapt/read-words.js";
import { WEIGHTS } from "../../dist/train/adapt/weights.js";
import { countLabels } from "../../dist/train/labels.js";
import { madeUpDomain } from "./made-up.mjs";
import { pick, TOPICS } from "./rows.mjs";

export const NAMES = Object.keys(WEIGHTS);
/** The topics that scripts/domain-accuracy.mjs scores are never fitted. */
const FITTED = Object.keys(TOPICS).filter((topic) => topic !== "food" && topic !== "health");
const KINDS = ["notes", "notes", "notes", "catalogue", "catalogue", "prose"];
const MOST_RARE_FORMS = 150;
const ROUND_WEIGHTS = new Map([[1, 0.5], [ROUNDS, 1]]);

/** Each example is a form: its weight, and for each candidate its features, its target and that target's true share. */
export function examplesOf(seed, general, tables) {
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
  const examples = [];
  const signs = new Map(Object.entries(general.settings.language.signs));
  // Later rounds build on what the present weights make of the earlier ones, mistakes included.
  readWords(suspects, domain, general, signs, ({ key, places }, evidence, round) => {
    if (evidence.length === 0 || !ROUND_WEIGHTS.has(round)) return;
    const options = evidence.map(({ target, features }) => ({
      target,
      share: shareOf(key, target),
      values: Float32Array.from(NAMES, (name) => features[name] ?? 0),
    }));
    examples.push({ weight: ROUND_WEIGHTS.get(round) * Math.min(8, Math.sqrt(places.length)), options });
  });
  return examples;
}
