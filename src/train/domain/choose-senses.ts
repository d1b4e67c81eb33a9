import { FIELDS, Field, ROW_FIELDS } from "../../decode/batch-decoder.js";
import { decodeKernels } from "../../decode/kernels.js";
import { toCost } from "../../model/cost.js";
import { SCORE_PER_NAT } from "../../model/facts.js";
import { Setting } from "../../model/settings.js";
import { Feature } from "../../rank/features.js";
import { MOST_RANKED } from "../../rank/tree-ranker.js";
import { ALPHABET, fold } from "../../text/alphabet.js";
import { toBatch } from "../../text/batch.js";
import { FIRST_WORD } from "../corpus/corpus.js";
import { type Draft, NOTHING, packDraft } from "../draft.js";
import { fitShares } from "../readings/contexts.js";
import type { General } from "../readings/general.js";
import { addTo, sum } from "../readings/usage.js";
import { stemsOf } from "../readings/word-forms.js";
import type { DomainText } from "./domain-text.js";
import type { Mixture } from "./mixture.js";
import { keptShare, type Sense, type Shorthand } from "./shorthand.js";
import { priceSenses, writeSenses } from "./write-layer.js";
import { type SensesAt, UNDECIDED, writtenOut } from "./written-out.js";

/** The forms are tried in so many groups, each with a language model that has seen none of its uses. */
const GROUPS = 2;
const BATCH = 5000;
const LEAST_USES = 10;
/** A sense with a smaller share, by the form's spelling and all its contexts, is not tried. */
const LEAST_TRIED = 0.002;
/** Each sense on trial gets this much more share, and no sense is too far behind, in nats, to be decoded. */
const TRIAL = { share: 0.1, beam: 40 };
/** A context calls for a sense if that fits it better than any other by this, in nats. */
const CLEAR = 3;
/** A further sense needs so many different contexts that call for it, and such a share of them all. */
const CALLS = { least: 3, share: 0.12 };
const MOST_LIFT = 8;
/** Each sense is taken to have had so many uses more, so that a few contexts prove little. */
const SPARE_USES = 2;

/** One use of a form, with ln P(its context | sense) for keeping the form and then for each sense. */
interface Use {
  text: number;
  start: number;
  lifts: number[];
}

/** Terse text is strange to any model, and the more so beside a word that it knows well, so only a good fit says much. */
const likelihoodOf = (lift: number): number => 1 + Math.exp(lift);

/** Finds the forms that have more than one sense, how their uses divide, and which sense each use has. */
export class SenseChooser {
  /** The forms whose uses were found to divide between several senses. */
  readonly divided = new Set<string>();
  /** By form, text and offset. */
  private readonly posteriors = new Map<string, Sense[]>();

  /** `shorthand` is changed in place. The forms in `given` have all the senses that they are listed with. */
  constructor(
    private readonly shorthand: Shorthand,
    private readonly domain: DomainText,
    private readonly general: General,
    private readonly given: ReadonlySet<string>,
  ) {}

  readonly sensesAt: SensesAt = (form, text, start) =>
    this.posteriors.get(`${form} ${text} ${start}`) ?? this.shorthand.get(form);

  /** Expectation maximisation: decodes the corpus, counts the posteriors, and decodes again with what they taught. */
  run(draft: Draft, mixture: Mixture): void {
    const forms = [...this.shorthand.keys()].filter((form) => this.isOpen(form));
    if (forms.length === 0) return;
    const { domain, general, shorthand } = this;
    const targets = [...shorthand.values()].flatMap((senses) =>
      senses.flatMap(({ target }) => target.split(" ")),
    );
    const common = [...domain.words.keys()].filter((word) => domain.uses(word) > 1);
    const wanted = new Set([...common, ...targets].map((word) => general.idOf(word)));
    const narrow = mixture.narrowed((id) => id < FIRST_WORD || wanted.has(id));
    for (let group = 0; group < Math.min(GROUPS, forms.length); group++) {
      const tried: Shorthand = new Map(
        forms.filter((_, index) => index % GROUPS === group).map((form) => [form, this.onTrial(form)]),
      );
      for (const [form, uses] of this.decode(draft, narrow, tried)) this.settle(form, uses);
    }
  }

  private onTrial(form: string): Sense[] {
    const senses = (this.shorthand.get(form) as Sense[])
      .filter(({ share }) => share >= LEAST_TRIED)
      .slice(0, MOST_RANKED);
    const total = 1 + TRIAL.share * (senses.length + 1);
    return senses.map(({ target, share }) => ({ target, share: (share + TRIAL.share) / total }));
  }

  private mayBeKept(form: string): boolean {
    const isWord =
      this.given.has(form) || this.general.has(form) || this.domain.words.get(form)?.cleanPlaces.length;
    return Boolean(isWord) && keptShare(this.shorthand.get(form) as Sense[]) > LEAST_TRIED;
  }

  private isOpen(form: string): boolean {
    const uses = this.domain.words.get(form)?.places.length ?? 0;
    if (this.given.has(form)) return uses > 0;
    const senses = this.shorthand.get(form) as Sense[];
    if (uses < LEAST_USES || !this.domain.isShared(form) || keptShare(senses) > 1 - CALLS.share) return false;
    return this.onTrial(form).length + Number(this.mayBeKept(form)) > 1;
  }

  private decode(draft: Draft, mixture: Mixture, tried: Shorthand): Map<string, Use[]> {
    const { domain, general } = this;
    const { backend, threads, language } = general.settings;
    const beam = toCost(TRIAL.beam);
    const values = { ...draft.settings.values, [Setting.Doubt]: beam, [Setting.Close]: beam };
    const trial = { ...draft, settings: { ...draft.settings, values }, trees: [], channel: NOTHING };
    const shorthand = new Map([...this.shorthand, ...tried]);
    writeSenses(trial.entries, shorthand, language);
    const sensesAt: SensesAt = (form, text, start) =>
      tried.has(form) ? UNDECIDED : this.sensesAt(form, text, start);
    mixture.mixInto(trial, writtenOut(trial, domain, general, sensesAt));
    priceSenses(trial, shorthand.keys());

    const [tables, words] = [packDraft(trial), [...trial.entries.keys()]];
    const uses = new Map<string, Use[]>();
    for (let first = 0; first < domain.texts.length; first += BATCH) {
      const batch = toBatch(domain.texts.slice(first, first + BATCH));
      const rows = decodeKernels(backend).describeOptions(tables, ALPHABET, batch, threads);
      let use: Use | undefined;
      for (let at = 0; at < rows.length; at += ROW_FIELDS) {
        const [text, start] = [first + rows[at + Field.Text], rows[at + Field.Start]];
        const form = fold(domain.texts[text].slice(start, rows[at + Field.End]));
        const senses = tried.get(form);
        if (!senses) continue;
        if (use?.text !== text || use.start !== start) {
          use = { text, start, lifts: [0, ...senses.map(() => -MOST_LIFT)] };
          addTo(uses, form, use);
        }
        const sense = senses.findIndex(({ target }) => target === words[rows[at + Field.Target]]);
        if (sense >= 0)
          use.lifts[sense + 1] = Math.min(MOST_LIFT, rows[at + FIELDS + Feature.Context] / SCORE_PER_NAT);
      }
    }
    return uses;
  }

  /** The places in a use's lifts of the senses that the form really has. */
  private admitted(form: string, shares: readonly number[], contexts: readonly number[][]): number[] {
    const open = [...shares.keys()].filter((index) => index > 0 || this.mayBeKept(form));
    if (this.given.has(form)) return open;
    const first = open.reduce((best, index) => (shares[index] > shares[best] ? index : best));
    const needed = Math.max(CALLS.least, CALLS.share * contexts.length);
    const isCalled = (index: number): boolean =>
      contexts.filter((lifts) =>
        lifts.every((lift, other) => other === index || lifts[index] - lift >= CLEAR),
      ).length >= needed;
    // Context is too easily wrong about a word's number or tense.
    const texts = [form, ...(this.shorthand.get(form) as Sense[]).map(({ target }) => target)];
    const { language } = this.general.settings;
    const isKin = (index: number): boolean =>
      stemsOf(texts[index], language).includes(texts[first]) ||
      stemsOf(texts[first], language).includes(texts[index]);
    return open.filter((index) => index === first || (!isKin(index) && isCalled(index)));
  }

  private settle(form: string, uses: readonly Use[]): void {
    const senses = this.shorthand.get(form) as Sense[];
    const shares = [keptShare(senses), ...senses.map(({ share }) => share)].slice(0, uses[0].lifts.length);
    // A row that a domain repeats is one piece of evidence.
    const contexts = [...new Map(uses.map(({ lifts }) => [lifts.join(), lifts])).values()];
    /** Some senses divide what they have between them, by their expected counts. */
    const divide = (among: readonly number[]): void => {
      const likelihoods = among.map((index) =>
        Float64Array.from(contexts, (lifts) => likelihoodOf(lifts[index])),
      );
      const credits = fitShares(likelihoods, 0).map((fitted) => fitted * contexts.length + SPARE_USES);
      const scale = sum(among.map((index) => shares[index])) / sum(credits);
      for (const [place, index] of among.entries()) shares[index] = scale * credits[place];
    };
    const admitted = this.admitted(form, shares, contexts);
    if (admitted.length > 1) {
      divide(admitted);
      this.divided.add(form);
    }

    const sensesBy = (odds: readonly number[], total: number): Sense[] =>
      odds.slice(1).map((each, index) => ({ target: senses[index].target, share: each / total }));
    this.shorthand.set(
      form,
      [...sensesBy(shares, 1), ...senses.slice(shares.length - 1)].sort((a, b) => b.share - a.share),
    );
    for (const { text, start, lifts } of admitted.length > 1 ? uses : []) {
      const odds = shares.map((share, index) =>
        admitted.includes(index) ? share * likelihoodOf(lifts[index]) : 0,
      );
      this.posteriors.set(`${form} ${text} ${start}`, sensesBy(odds, sum(odds)));
    }
  }
}
