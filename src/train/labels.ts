import type { WordPair } from "../channel/learn-channel.js";
import { fold } from "../text/alphabet.js";
import { type GoldSentence, isKnown, layOut } from "../text/gold-sentence.js";
import { isWordLike, MAX_WORD_LENGTH, type Token } from "../text/token.js";
import { tokenize } from "../text/tokenizer.js";

/** What the text from `start` up to `end` should be. A target equal to the source keeps it. */
export interface Label {
  start: number;
  end: number;
  source: string;
  target: string;
}

/** Nothing is known of a word that has no label. */
export interface Labelled {
  text: string;
  labels: Label[];
}

/** Puts a gold sentence's answers on our own tokens, which may be cut otherwise than its. An unknown word gets no label. */
export function alignGold(sentence: GoldSentence): Labelled {
  const input = sentence.input.map((token) => token.normalize());
  const { text, starts } = layOut(input, sentence.gaps);
  const tokens = tokenize(text);
  const labels: Label[] = [];
  for (let index = 0, after = 1, next = 0; index < input.length; index = after++) {
    while (sentence.output[after] === "" && sentence.output[index] !== "") after++;
    const source = fold(input.slice(index, after).join(" "));
    const target = fold(sentence.output[index].normalize()).trim().replace(/\s+/g, " ");
    while (next < tokens.length && tokens[next].start < starts[index]) next++;
    const first = next;
    while (next < tokens.length && tokens[next].start < starts[after - 1] + input[after - 1].length) next++;
    const covered = tokens.slice(first, next);
    if (!isKnown(input[index], sentence.output[index])) continue;
    if (target === source) {
      for (const { start, end, key } of covered.filter(isWordLike))
        labels.push({ start, end, source: key, target: key });
    } else if (target !== "" && target.length <= MAX_WORD_LENGTH && covered.every(isWordLike)) {
      if (covered.map((token) => token.key).join(" ") === source)
        labels.push({ start: tokens[first].start, end: tokens[next - 1].end, source, target });
    }
  }
  return { text, labels };
}

/** What a reader said of the text from `start` up to `end`. With no target, they could not tell. */
export interface Answer {
  start: number;
  end: number;
  target: string | undefined;
}

/** Puts answers on our own tokens. With `isWhole`, the words that no answer touches are right. */
export function labelAnswers(text: string, answers: readonly Answer[], isWhole: boolean): Labelled {
  const tokens = tokenize(text).filter(isWordLike);
  const touches = ({ start, end }: Answer, token: Token): boolean => token.start < end && start < token.end;
  const answered = answers.flatMap((answer): Label[] => {
    const { start, end, target } = answer;
    const keys = tokens.filter((token) => touches(answer, token)).map(({ key }) => key);
    const source = fold(text.slice(start, end));
    return target !== undefined && keys.join(" ") === source ? [{ start, end, source, target }] : [];
  });
  const right = tokens
    .filter((token) => isWhole && !answers.some((answer) => touches(answer, token)))
    .map(({ start, end, key }) => ({ start, end, source: key, target: key }));
  return { text, labels: [...answered, ...right].sort((a, b) => a.start - b.start) };
}

/** A pair for each label that changes its words. */
export function changesOf(sentences: readonly Labelled[]): WordPair[] {
  return sentences
    .flatMap(({ labels }) => labels.filter(({ source, target }) => source !== target))
    .map(({ source, target }) => ({ noisy: source, canonical: target, count: 1 }));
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
