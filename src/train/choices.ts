import { type ScoredOption, SentenceDecoder } from "../decode/decoder.js";
import { targetText } from "../decode/describe.js";
import { Sentence } from "../decode/sentence.js";
import type { Tables } from "../decode/tables.js";
import { toNats } from "../model/cost.js";
import { ArcFlag, Evidence } from "../model/facts.js";
import type { Choice } from "./boosting.js";
import type { Labelled } from "./labels.js";

const isRanked = ({ evidence }: ScoredOption): boolean =>
  !(evidence[Evidence.Flags] & (ArcFlag.Fixed | ArcFlag.Unranked));

/** What the decoder would choose among at each labelled token, and which option is right. */
export function choicesOf(tables: Tables, sentences: readonly Labelled[]): Choice[] {
  const decoder = new SentenceDecoder(tables);
  return sentences.flatMap(({ text, labels, weight }) => {
    const sentence = new Sentence(text, tables.lexicon);
    return labels.flatMap(({ first, end, target }) => {
      const options = decoder.optionsAt(sentence, first).filter(isRanked);
      const right = options.findIndex(
        (option) => option.end === end && targetText(tables.lexicon, option.target, option.second) === target,
      );
      if (options.length === 0) return [];
      return [
        {
          options: options.map(({ features }) => features),
          scores: options.map(({ score }) => toNats(score)),
          right,
          weight,
        },
      ];
    });
  });
}
