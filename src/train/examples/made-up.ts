import { Drops } from "../../channel/drops.js";
import { CHANNEL_PER_NAT, Evidence, Fact, Listing, NOT_BY } from "../../model/facts.js";
import type { Random } from "../../random.js";
import { isWordLike, LetterCase, type Token, TokenClass } from "../../text/token.js";
import { tokenize } from "../../text/tokenizer.js";
import { LEVELS, type NoiseLevel } from "../decoding-settings.js";
import { type Draft, isKind, isTarget } from "../draft.js";
import { type Answer, type Labelled, labelAnswers } from "../labels.js";
import { sharesOf } from "../shares.js";
import type { TypoList } from "../training.js";
import { Lotteries, Lottery } from "./lottery.js";
import { shorten } from "./slips.js";

/** Noisy levels are drawn more often than they occur, as there is more to learn from them. */
const LEVEL_DRAWS = new Lottery(LEVELS.map((level) => [level, Math.sqrt(level[0])] as const));
/** The shares of lines that are written in small letters with no stops, and in capitals. */
const STYLES = new Lottery<(text: string) => string>([
  [(text) => text, 0.55],
  [(text) => text.toLowerCase().replace(/[.!?]$/, " "), 0.4],
  [(text) => text.toUpperCase(), 0.05],
]);
/** Of typos, the shares that are a space too few and a space too many. */
const SPACING = { joined: 0.05, cut: 0.02 };
/** One right word for another is best learnt from real labels, so it is made at this share of its rate. */
const CONFUSED = 0.4;
/** A word of this length is mistyped at the level's own rate. */
const MEAN_LENGTH = 4.5;
const LONGEST_PHRASE = 4;
/** Clean text has its writers' own slips, so a word that is right in fewer of its uses is no example of keeping. */
const LEAST_KEPT = 0.2;

/** The text in one of the styles, with every word where it was. */
export function restyled(text: string, random: Random): string {
  const styled = STYLES.draw(random)?.(text) ?? text;
  return styled.length === text.length ? styled : text;
}

/** Puts errors into right text by the decoder's own account of them: a level of noise, and then its three processes. */
export class Spoiler {
  private readonly habits = new Lotteries<string>();
  private readonly misspellings = new Lotteries<string>();
  private readonly drops: Drops | undefined;

  /** The draft has not seen the misspellings of `typos`. */
  constructor(
    private readonly draft: Draft,
    private readonly slips: Lotteries<string>,
    typos: readonly TypoList[],
    private readonly random: Random,
  ) {
    this.drops = draft.drops.length > 0 ? new Drops(draft.drops) : undefined;
    for (const [form, { arcs }] of draft.entries) {
      for (const arc of arcs.filter(({ evidence }) => evidence[Evidence.Habit] !== NOT_BY)) {
        const rate = Math.exp(-arc.evidence[Evidence.Habit] / CHANNEL_PER_NAT);
        const isOfWords = isKind(arc, "confusion") || (isKind(arc, "merge") && !this.unlisted(form));
        this.habits.add(arc.target, form, isOfWords ? CONFUSED * rate : rate);
      }
    }
    for (const { pairs, weight } of typos)
      for (const { noisy, canonical, count } of pairs)
        this.misspellings.add(canonical, noisy, weight * count);
  }

  spoil(line: string): Labelled {
    const level = LEVEL_DRAWS.draw(this.random) as NoiseLevel;
    const tokens = tokenize(line);
    const answers: Answer[] = [];
    let [text, copied] = ["", 0];
    for (let at = 0; at < tokens.length; at++) {
      const { start, end, key, case: letterCase } = tokens[at];
      const entry = this.draft.entries.get(key);
      if (!isWordLike(tokens[at]) || letterCase > LetterCase.Title) continue;
      const [meant, form] = this.miswrite(phrasesAt(line, tokens, at), level) ?? [];
      const place = text.length + start - copied;
      if (meant === undefined || !form || form === meant) {
        if (entry && key.length > 1 && sharesOf(entry).kept < LEAST_KEPT)
          answers.push({ start: place, end: place + end - start, target: undefined });
        continue;
      }
      answers.push({ start: place, end: place + form.length, target: meant });
      text += line.slice(copied, start);
      text += letterCase === LetterCase.Title ? form[0].toUpperCase() + form.slice(1) : form;
      at += meant.split(" ").length - 1;
      copied = tokens[at].end;
    }
    text += line.slice(copied);
    return labelAnswers(restyled(text, this.random), answers, true);
  }

  /** What was meant, of the phrases that start at one word, and how it came out. */
  private miswrite(
    phrases: readonly string[],
    [, habit, typo, dropped]: NoiseLevel,
  ): [string, string | undefined] | undefined {
    const { random, drops } = this;
    const [word, pair] = phrases;
    for (const phrase of phrases.toReversed()) {
      const forms = this.habits.get(phrase);
      if (forms && random.fraction() < habit * forms.total) return [phrase, forms.draw(random)];
    }
    if (word === undefined || !isTarget(this.draft.entries.get(word))) return undefined;
    if (drops && random.fraction() < dropped) return [word, shorten(word, drops, random)];
    if (random.fraction() >= (typo * word.length) / MEAN_LENGTH) return undefined;
    const lot = random.fraction();
    if (lot < SPACING.joined) return pair ? [pair, this.unlisted(pair.replace(" ", ""))] : undefined;
    const cut = 2 + random.below(Math.max(1, word.length - 3));
    if (lot < SPACING.joined + SPACING.cut && /^\p{L}{5,}$/u.test(word))
      return [word, this.unlisted(`${word.slice(0, cut)} ${word.slice(cut)}`)];
    const real = random.fraction() < 0.5 ? this.misspellings.get(word)?.draw(random) : undefined;
    return [word, real ?? this.unlisted(this.slips.get(word)?.draw(random))];
  }

  /** A slip that spells other words is mostly noticed. Those that are not are among the habits. */
  private unlisted(form = ""): string | undefined {
    const isListed = (word: string): boolean =>
      this.draft.entries.get(word)?.facts[Fact.Listing] === Listing.Word;
    return form.split(" ").every(isListed) ? undefined : form;
  }
}

/** The word at a place, and then the longer runs of words from it that single spaces part. */
function phrasesAt(line: string, tokens: readonly Token[], first: number): string[] {
  const phrases: string[] = [];
  for (const [index, token] of tokens.slice(first, first + LONGEST_PHRASE).entries()) {
    const isNext = index === 0 || line.slice(tokens[first + index - 1].end, token.start) === " ";
    if (token.class !== TokenClass.Word || !isNext) break;
    phrases.push(index === 0 ? token.key : `${phrases[index - 1]} ${token.key}`);
  }
  return phrases;
}
