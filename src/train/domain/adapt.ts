import type { Tables } from "../../candidates/tables.js";
import type { Model } from "../../decode/model.js";
import { kindOf } from "../../model/edit-kind.js";
import { ArcFlag, Fact, WordFlag } from "../../model/facts.js";
import { MAX_ENTRY_LENGTH } from "../../model/lexicon.js";
import { Parts, packSettings, Setting, Settings } from "../../model/settings.js";
import { toMargin } from "../../rank/margin.js";
import { fold } from "../../text/alphabet.js";
import { tokenize } from "../../text/tokenizer.js";
import { requireEnoughText } from "../corpus/read-text.js";
import { type Draft, entryOf, isBanned, NOTHING, setFlag } from "../draft.js";
import { countLabels } from "../labels.js";
import type { Learnt, LearntPair } from "../learnt.js";
import { General } from "../readings/general.js";
import { isPlainWord } from "../readings/word-forms.js";
import type { Inputs, Training } from "../training.js";
import { SenseChooser } from "./choose-senses.js";
import { DomainText } from "./domain-text.js";
import { countDoubts } from "./doubts.js";
import { isConversational, learnShorthand, readGlued } from "./learn-shorthand.js";
import { Mixture } from "./mixture.js";
import { forgetPersonal } from "./personal.js";
import { APPLIED_SHARE, keptShare, type Sense, type Shorthand } from "./shorthand.js";
import { earlierShorthand, forgetChat, measureNoise, priceSenses, writeSenses } from "./write-layer.js";
import { writtenOut } from "./written-out.js";

/** This many labelled words are enough for a language model of a narrow domain. */
const AMPLE_LABELS = 20_000;
/** A form that is used more often than this is a habit of the domain, and not a slip. */
const MOST_SLIPS = 2;
/** Rarer or shorter jargon is left alone, but unseen words are not corrected to it. */
const LEAST_TARGET = { uses: 5, letters: 5 };
/** A weaker sense is not worth a reviewer's glance. */
const LEAST_SHARE = 0.02;
/** Above this share, it matters little that the language model overstates a sense. */
const NEARLY_CERTAIN = 0.95;
const LIKELY = 0.85;

/** The tables by which a domain's text is cut into words: the base's, with slashed forms in parts. */
export function domainTables({ tables }: Model, { settings }: Draft): Tables {
  const values = { ...settings.values, [Setting.ReadsParts]: Parts.Joined };
  return {
    ...tables,
    settings: new Settings(packSettings({ ...settings, values })),
  };
}

/** The answers that name words, as senses with even shares. A word to keep has none. */
function sensesOf(answers: Iterable<readonly [string, readonly string[]]>): Shorthand {
  const shorthand: Shorthand = new Map();
  for (const [original, readings] of answers) {
    const form = fold(original.normalize());
    const keys = tokenize(form).map(({ key }) => key);
    const targets = [...new Set(readings.map((reading) => fold(reading.normalize())))];
    const senses = targets
      .filter((target) => target !== form)
      .map((target) => ({ target, share: 1 / targets.length }));
    if (
      keys.join(" ") === form &&
      targets.every((target) => target.length > 0 && target.length <= MAX_ENTRY_LENGTH)
    )
      shorthand.set(form, senses);
  }
  return shorthand;
}

/** The corpus's forms and words of which the pack leaves no doubt. The rest of the learning builds on them. */
function sureInPack({ pack }: Inputs, base: Model, domain: DomainText): Shorthand {
  const sure = [...(pack?.glossary ?? [])].flatMap(([form, senses]) => {
    const usual = senses.find(({ share }) => share >= NEARLY_CERTAIN);
    return usual && !base.isListed(form) ? [[form, [usual.text]] as const] : [];
  });
  const words = (pack?.words ?? []).map(([word]) => [word, [word]] as const);
  return sensesOf([...words, ...sure].filter(([form]) => domain.uses(fold(form)) > 0));
}

/** Gives the forms that a review left several readings their arcs, where there is no text to weigh them by. */
export function addChoices(draft: Draft, { base, choices }: Inputs, { settings }: Training): void {
  // The base's own were weighed by its corpus.
  const shorthand = sensesOf(
    [...choices].filter(([form, readings]) => base?.choices.get(form)?.join("|") !== readings.join("|")),
  );
  writeSenses(draft.entries, shorthand, settings.language);
  priceSenses(draft, shorthand.keys());
}

/** Lays the shorthand and the phrasing of the corpus and the clean text over a base model's draft. */
export async function adaptBase(
  base: Model,
  draft: Draft,
  training: Training,
  inputs: Inputs,
): Promise<Learnt> {
  const { settings, stage } = training;
  const { entries } = draft;
  stage("reading");
  const [{ texts, total }, clean] = [await inputs.sample("corpus"), await inputs.sample("clean")];
  const domain = new DomainText(texts, clean.texts, domainTables(base, draft), settings.minRows);
  if (texts.length > 0) requireEnoughText({ noisyWords: domain.count });

  stage("learning shorthand");
  const general = new General(draft, settings);
  const isChat = isConversational(domain, general);
  const given = sensesOf(inputs.choices);
  const single = sensesOf(
    [...inputs.overrides, ...inputs.keep.map((word) => [word, word])].map(([form, target]) => [
      form,
      [target],
    ]),
  );
  const answers = new Map([...sureInPack(inputs, base, domain), ...given, ...single]);
  const shorthand = learnShorthand(domain, general, isChat, {
    answers,
    earlier: earlierShorthand(entries),
    scorer: inputs.scorer,
  });
  leaveRareToLabels(shorthand, domain, inputs);
  if (!isChat) {
    forgetChat(draft);
    measureNoise(draft, domain, shorthand);
    draft.settings.values[Setting.MinMargin] = toMargin(APPLIED_SHARE);
  }
  draft.settings.values[Setting.ReadsParts] = Parts.Joined;

  forgetPersonal(shorthand, domain, general, answers);

  stage("choosing by context");
  const mixture = Mixture.over(general, settings);
  const chooser = new SenseChooser(shorthand, domain, general, new Set(given.keys()));
  if (mixture) chooser.run(draft, mixture);

  stage("language model");
  for (const [form, senses] of [...shorthand, ...readGlued(domain, shorthand)])
    shorthand.set(
      form,
      answers.has(form) && !given.has(form)
        ? (answers.get(form) as Sense[])
        : senses.filter(({ share }) => share >= LEAST_SHARE || given.has(form)),
    );
  forgetPersonal(shorthand, domain, general, answers);
  writeSenses(entries, shorthand, settings.language);
  // In conversation a form is also a name or another word so often that context must be free to speak against it.
  const least = isChat ? LIKELY : NEARLY_CERTAIN;
  fixUnsure(draft, domain, shorthand, least, (form) => given.has(form) || chooser.divided.has(form));
  markJargon(draft, domain, shorthand);
  // Labels show in context what raw text cannot, such as when "no" is "number". A draft that has no language
  // model gets one from them, fold by fold.
  const labelled = inputs.gold.reduce((sum, { labels }) => sum + labels.length, 0);
  let perplexity: number | undefined;
  if (!isChat && labelled >= Math.max(AMPLE_LABELS, domain.count / 2)) draft.lm = NOTHING;
  else
    perplexity = mixture?.mixInto(
      draft,
      writtenOut(draft, domain, general, chooser.sensesAt),
      settings.minRows,
    );
  priceSenses(draft, shorthand.keys());

  const scale = total / Math.max(1, texts.length);
  const doubts = countDoubts(domain, general, shorthand, answers, scale);
  const pairs = pairsOf(shorthand, domain, scale).filter(({ original }) => !answers.has(original));
  return { draft, words: Math.round(domain.count * scale), perplexity, pairs, doubts };
}

/**
 * A sense with a share under `least` keeps that share whatever the context. If it is too unsure to be written out, the
 * language model learns nothing of it, and would favour any known word over the form. If it is written out, the model
 * learns from that very guess, and would make a certainty of it.
 */
function fixUnsure(
  { entries }: Draft,
  domain: DomainText,
  shorthand: Shorthand,
  least: number,
  isDivided: (form: string) => boolean,
): void {
  for (const [form, [best]] of shorthand) {
    if (!best || best.share >= least || domain.uses(form) === 0 || isDivided(form)) continue;
    for (const arc of entryOf(entries, form).arcs) setFlag(arc, ArcFlag.Fixed, true);
  }
}

/** Lets unseen words be corrected to the domain's own. */
function markJargon({ entries }: Draft, domain: DomainText, shorthand: Shorthand): void {
  for (const [word, senses] of shorthand) {
    const isCommon = domain.uses(word) >= LEAST_TARGET.uses && word.length >= LEAST_TARGET.letters;
    if (isCommon && keptShare(senses) > APPLIED_SHARE && isPlainWord(word) && !isBanned(entries, word))
      entryOf(entries, word).facts[Fact.Flags] |= WordFlag.Target;
  }
}

/**
 * The ranker learns what to do with unseen words from labelled words that the model lacks. If every one of
 * them had an entry, it would have nothing to learn that from.
 */
function leaveRareToLabels(shorthand: Shorthand, domain: DomainText, { gold }: Inputs): void {
  for (const word of countLabels(gold).keys()) if (domain.uses(word) <= MOST_SLIPS) shorthand.delete(word);
}

function pairsOf(shorthand: Shorthand, domain: DomainText, scale: number): LearntPair[] {
  return [...shorthand]
    .flatMap(([original, senses]) => {
      const count = Math.round((domain.words.get(original)?.count ?? 0) * scale);
      if (count === 0 || keptShare(senses) > APPLIED_SHARE) return [];
      const [{ target, share }] = senses;
      return {
        original,
        replacement: target,
        kind: kindOf(original, target),
        confidence: Math.min(share, 1 - keptShare(senses)),
        count,
      };
    })
    .sort((a, b) => b.count - a.count);
}
