// Fits the scorer of readings to real answers, and writes models/readings.tsv. It also writes one scorer without
// each domain, by which scripts/measure/domain-accuracy.mjs judges that domain.
// Usage: node scripts/build/readings/fit.mjs [BASE_MODEL]
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Scorer } from "../../../dist/train/readings/score.js";
import { FITTED, readDomain, scorerWithout } from "./domains.mjs";
import { englishAnswers, surveyEnglish } from "./english.mjs";
import { examplesOf, openBase } from "./examples.mjs";
import { fitTrees } from "./trees.mjs";

/** Later rounds of reading build on earlier ones, so the examples are gathered again with the first fit. */
const PASSES = 2;

const surveysOf = await openBase(process.argv[2] ?? "builtin");
const english = await surveyEnglish();
const sources = [{ name: "english", surveys: [{ survey: english, answers: await englishAnswers(english) }] }];
for (const name of FITTED) sources.push({ name, surveys: surveysOf(await readDomain(name)) });

/** @type {Pick<Scorer, "score">} */
let scorer = { score: () => Number.NEGATIVE_INFINITY };
for (let pass = 1; pass <= PASSES; pass++) {
  const examples = sources.map(({ surveys }) => surveys.flatMap((survey) => examplesOf(survey, scorer)));
  const text = fitTrees(examples.flat());
  scorer = new Scorer("the fit", text);
  if (pass < PASSES) continue;
  writeFileSync(new URL("../../../models/readings.tsv", import.meta.url), text);
  for (const name of FITTED) {
    mkdirSync(dirname(scorerWithout(name)), { recursive: true });
    writeFileSync(
      scorerWithout(name),
      fitTrees(examples.filter((_, at) => sources[at].name !== name).flat()),
    );
  }
}
