import { type GoldSentence, UNKNOWN_FORM } from "../text/gold-sentence.js";
import { alignPair } from "./align-pair.js";

/** The right words for the stretch of `text` from `start` up to `end`. */
export interface AnsweredUse {
  text: string;
  start: number;
  end: number;
  answer: string;
}

/** The answers of one text, in order and not overlapping, as a sentence whose other words are unknown. */
function sentenceOf(uses: readonly AnsweredUse[]): GoldSentence {
  const [{ text }] = uses;
  const sentence = { input: [] as string[], output: [] as string[], gaps: [""], caseless: true };
  const addGap = (gap: string): void => {
    sentence.gaps[sentence.gaps.length - 1] += gap;
  };
  const addToken = (token: string, right: string): void => {
    sentence.input.push(token);
    sentence.output.push(right);
    sentence.gaps.push("");
  };
  const addUnknown = (stretch: string): void => {
    // A question mark that stood as a token would count as known to be right.
    for (const part of stretch.split(/(\s+)/)) {
      if (part.trim() === "" || part === UNKNOWN_FORM) addGap(part);
      else addToken(part, UNKNOWN_FORM);
    }
  };
  let copied = 0;
  for (const { start, end, answer } of uses) {
    addUnknown(text.slice(copied, start));
    const form = text.slice(start, end);
    if (/\s/.test(form) && /\s/.test(answer)) {
      const { input, output, gaps = [] } = alignPair(form, answer);
      input.forEach((token, index) => {
        addGap(gaps[index]);
        addToken(token, output[index]);
      });
    } else {
      form.split(/(\s+)/).forEach((part, index) => {
        if (index % 2 === 1) addGap(part);
        else addToken(part, index === 0 ? answer : "");
      });
    }
    copied = end;
  }
  addUnknown(text.slice(copied));
  return sentence;
}

/** A sentence for each text. Of two answers that overlap the later wins, so that corrections can be appended. */
export function sentencesOfUses(uses: readonly AnsweredUse[]): GoldSentence[] {
  const byText = new Map<string, AnsweredUse[]>();
  for (const use of uses) {
    const apart = (byText.get(use.text) ?? []).filter(
      ({ start, end }) => end <= use.start || use.end <= start,
    );
    byText.set(use.text, [...apart, use]);
  }
  return [...byText.values()]
    .map((each) => each.filter(({ answer }) => answer !== UNKNOWN_FORM).sort((a, b) => a.start - b.start))
    .filter((known) => known.length > 0)
    .map(sentenceOf);
}
