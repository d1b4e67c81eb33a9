import type { Edit } from "../normalizer/edit.js";
import { Normalizer } from "../normalizer/normalizer.js";
import { type GoldSentence, isKnown, layOut } from "../text/gold-sentence.js";
import { bootstrap, type Intervals } from "./bootstrap.js";
import { type Calibration, calibrationOf, type Outcome } from "./calibration.js";
import { predictTokens } from "./predict-tokens.js";
import { countSentence, type Score, score } from "./score.js";
import { type SliceName, type SliceScore, scoreSlices } from "./slices.js";

export interface Mistake {
  input: string;
  gold: string;
  predicted: string;
  count: number;
}

export interface Evaluation extends Score {
  sentences: number;
  ignoreCase: boolean;
  intervals: Intervals;
  slices: Record<SliceName, SliceScore>;
  /** Gold sets disagree on whether acronyms are expanded, so those are judged apart. */
  calibration: { words: Calibration; acronyms: Calibration };
  /** The commonest, in lower case. */
  errors: Mistake[];
}

const LISTED_ERRORS = 20;

function commonestErrors(sentences: readonly GoldSentence[], predictions: readonly string[][]): Mistake[] {
  const mistakes = new Map<string, Mistake>();
  sentences.forEach((sentence, at) => {
    sentence.input.forEach((token, index) => {
      const forms = [token, sentence.output[index], predictions[at][index]].map((form) => form.toLowerCase());
      const [input, gold, predicted] = forms;
      if (predicted === gold || !isKnown(input, gold)) return;
      const key = forms.join("\t");
      mistakes.set(key, { input, gold, predicted, count: 1 + (mistakes.get(key)?.count ?? 0) });
    });
  });
  return [...mistakes.values()].sort((a, b) => b.count - a.count).slice(0, LISTED_ERRORS);
}

/** An edit is right if the token that it starts in comes out as the gold has it. */
function judge(
  { input, output, gaps }: GoldSentence,
  predicted: string[],
  edits: Edit[],
): (Edit & Outcome)[] {
  const { starts } = layOut(input, gaps);
  let index = 0;
  return edits.flatMap((edit) => {
    while (starts[index + 1] <= edit.start) index++;
    if (!isKnown(input[index], output[index])) return [];
    return { ...edit, right: predicted[index].toLowerCase() === output[index].toLowerCase() };
  });
}

/** Scores a normalizer on labelled text. It reads each sentence whole, and is judged on the known tokens. */
export async function evaluateSentences(
  normalizer: Normalizer,
  sentences: readonly GoldSentence[],
  ignoreCase = sentences.every(
    ({ output, caseless }) => caseless || output.every((form) => form === form.toLowerCase()),
  ),
): Promise<Evaluation> {
  const { sawPair } = Normalizer.partsOf(normalizer);

  const analyses = await normalizer.analyzeBatch(
    sentences.map(({ input, gaps }) => layOut(input, gaps).text),
    { offsets: "utf16" },
  );
  const predictions = sentences.map(({ input, gaps }, at) => predictTokens(input, analyses[at].edits, gaps));
  const outcomes = sentences.flatMap((sentence, at) => judge(sentence, predictions[at], analyses[at].edits));
  return {
    ...score(sentences, predictions, { ignoreCase }),
    sentences: sentences.length,
    ignoreCase,
    intervals: bootstrap(
      sentences.map((sentence, at) => countSentence(sentence, predictions[at], ignoreCase)),
    ),
    slices: scoreSlices(sentences, predictions, sawPair),
    calibration: {
      words: calibrationOf(outcomes.filter(({ kind }) => kind !== "acronym")),
      acronyms: calibrationOf(outcomes.filter(({ kind }) => kind === "acronym")),
    },
    errors: commonestErrors(sentences, predictions),
  };
}
