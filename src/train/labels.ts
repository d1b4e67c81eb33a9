import type { GoldSentence } from "../evaluate/gold.js";
import { fold } from "../text/alphabet.js";
import { isWordLike, MAX_WORD_LENGTH } from "../text/token.js";
import { tokenize } from "../text/tokenizer.js";

/** What the tokens from `first` up to `end` should be. A target equal to the source keeps them. */
export interface Label {
  first: number;
  end: number;
  source: string;
  target: string;
}

/** A word with no label teaches nothing. */
export interface Labelled {
  text: string;
  labels: Label[];
  weight: number;
}

/** Puts a gold sentence's answers on our own tokens, which may be cut otherwise than its. */
export function alignGold(sentence: GoldSentence): Labelled {
  const input = sentence.input.map((token) => token.normalize());
  const text = input.join(" ");
  const tokens = tokenize(text);
  const labels: Label[] = [];
  for (let index = 0, start = 0, next = 0; index < input.length; ) {
    let after = index + 1;
    while (sentence.output[after] === "" && sentence.output[index] !== "") after++;
    const source = fold(input.slice(index, after).join(" "));
    const target = fold(sentence.output[index].normalize()).trim().replace(/\s+/g, " ");
    const first = next;
    while (next < tokens.length && tokens[next].start < start + source.length) next++;
    const covered = tokens.slice(first, next);
    if (target === source) {
      covered.forEach((token, at) => {
        if (isWordLike(token))
          labels.push({ first: first + at, end: first + at + 1, source: token.key, target: token.key });
      });
    } else if (target !== "" && target.length <= MAX_WORD_LENGTH && covered.every(isWordLike)) {
      if (covered.map((token) => token.key).join(" ") === source)
        labels.push({ first, end: next, source, target });
    }
    start += source.length + 1;
    index = after;
  }
  return { text, labels, weight: 1 };
}

/** How often each source became each target. */
export function countLabels(sentences: readonly Labelled[]): Map<string, Map<string, number>> {
  const counts = new Map<string, Map<string, number>>();
  for (const { source, target } of sentences.flatMap((sentence) => sentence.labels)) {
    const targets = counts.get(source) ?? new Map<string, number>();
    counts.set(source, targets.set(target, (targets.get(target) ?? 0) + 1));
  }
  return counts;
}
