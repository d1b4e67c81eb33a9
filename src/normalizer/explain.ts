import { Passage } from "../candidates/passage.js";
import { bestSentences, type Way } from "../decode/best-sentences.js";
import { PassageDecoder } from "../decode/decoder.js";
import { DoubledWords } from "../decode/doubled-words.js";
import { evidenceOf, noiseAt, rewriteOf } from "../decode/evidence.js";
import { evidenceOfOffer, rewriteOfOffer, totalCost } from "../decode/explain-claim.js";
import type { Model } from "../decode/model.js";
import { minMarginOf } from "../decode/open-decoder.js";
import type { Rewrite } from "../decode/rewrite.js";
import { invalidArgument, LonghandError } from "../errors.js";
import { type Claim, chosenOf, type Offer } from "../layer/claim.js";
import { NEVER } from "../model/cost.js";
import { kindsWithout } from "../model/edit-kind.js";
import { Fact, WordFlag } from "../model/facts.js";
import { namingModel } from "../model/model-file.js";
import { UNKNOWN } from "../model/word-ids.js";
import { toConfidence } from "../rank/margin.js";
import { type Choice, isAllowed, type Option } from "../rank/ranker.js";
import { isWordLike, LetterCase, type Token } from "../text/token.js";
import { passagesOf } from "../text/tokenizer.js";
import { CALL_OPTION_NAMES, type CallSettings, callSettingsOf } from "./call-options.js";
import { checkOptionNames } from "./check-options.js";
import type {
  ExplainedCandidate,
  ExplainedToken,
  ExplainOptions,
  Explanation,
  Outcome,
  Verdict,
} from "./explanation.js";
import { Normalizer } from "./normalizer.js";
import { isShielded } from "./phrases.js";
import { allowedRewrites, editOf, readSource, type Source } from "./source.js";
import { runAtOnce } from "./steps.js";

const MAX_BEST = 1000;
/** An explanation can take a thousand times the room of its text. */
const MAX_LENGTH = 200_000;
const OPTION_NAMES = [...CALL_OPTION_NAMES.filter((name) => name !== "suggestions"), "best"];

/** A rewrite that stands for a token itself, to ask the lists or the markup about it. */
const probeOf = ({ start, end }: Token): Rewrite => ({
  start,
  end,
  target: "",
  kind: "spelling",
  confidence: 0,
});

interface RankedPassage {
  passage: Passage;
  choices: Choice[];
  options: Option[];
  claims: Claim[];
}

/** Runs the reference decoder, and then asks the controls about each option and each word. */
class Explainer {
  readonly passages: RankedPassage[];
  readonly minMargin: number;
  private readonly decoder: PassageDecoder;
  private readonly kinds: number;
  private readonly chosen = new Set<Option | Offer>();
  private readonly overruled = new Set<Option>();
  private readonly rewrites = new Map<Option | Offer | Token, Rewrite>();
  private readonly permitted: Set<Rewrite>;
  /** 1 for each character that an override replaces. */
  private readonly overridden: Uint8Array;

  constructor(
    private readonly model: Model,
    private readonly source: Source,
    private readonly settings: CallSettings,
  ) {
    const decoder = new PassageDecoder(model.packed);
    this.decoder = decoder;
    this.kinds = kindsWithout(settings.skip);
    this.minMargin = minMarginOf(model, settings.minConfidence);
    this.passages = Array.from(passagesOf(model.orthography.asRead(source.text)), (tokens) => {
      const passage = new Passage(source.text, decoder.tables, tokens);
      const choices = decoder.weigh(passage);
      decoder.ranker.rank(choices, this.kinds);
      const options = choices.flatMap((choice) => choice.options);
      const ranked = options.filter(({ live }) => live);
      const claims = decoder.layer?.claim(passage, options) ?? [];
      for (const option of ranked) if (!option.live) this.overruled.add(option);
      return { passage, choices, options, claims };
    });
    for (const { passage, options, claims } of this.passages) {
      for (const option of decoder.choose(passage, options, this.minMargin)) this.chosen.add(option);
      for (const claim of claims) {
        const chosen = chosenOf(claim, this.minMargin, settings.minConfidence === undefined);
        if (chosen && this.isAsked(chosen)) this.chosen.add(chosen);
        for (const offer of claim.offers.slice(1))
          this.rewrites.set(offer, rewriteOfOffer(model, source.text, claim, offer));
      }
      for (const token of passage.tokens) this.rewrites.set(token, probeOf(token));
      for (const option of options) this.rewrites.set(option, rewriteOf(model, passage, option));
    }
    const made = [...this.chosen].map((option) => this.rewrites.get(option) as Rewrite);
    made.sort((a, b) => a.start - b.start);
    const standing = new Set(new DoubledWords(model).trim(source.text, made).map(({ start }) => start));
    for (const option of this.chosen)
      if (!standing.has((this.rewrites.get(option) as Rewrite).start)) this.chosen.delete(option);
    const asked = new Set([...this.rewrites.values()].sort((a, b) => a.start - b.start));
    this.permitted = new Set(runAtOnce(allowedRewrites(source, [...asked], { ...settings, swearing: true })));
    this.overridden = new Uint8Array(source.text.length);
    for (const rewrite of this.permitted)
      if (!asked.has(rewrite)) this.overridden.fill(1, rewrite.start, rewrite.end);
  }

  tokens(): ExplainedToken[] {
    return this.passages.flatMap(({ passage, choices, options, claims }) => {
      const choiceAt = new Map(choices.map((choice) => [choice.first, choice]));
      const made = options.filter((option) => this.isMade(option));
      return passage.tokens.flatMap((token, index) => {
        const covering = claims.filter(({ place }) => place.first <= index && index < place.end);
        if (!isWordLike(token) && covering.length === 0) return [];
        const isChanged =
          made.some(({ first, end }) => first <= index && index < end) ||
          covering.some(({ offers }) => offers.some((offer) => this.isMade(offer)));
        const explained = this.explainToken(passage, index, choiceAt.get(index), isChanged);
        const offered = covering
          .filter(({ place }) => place.first === index)
          .flatMap((claim) => this.offersOf(claim));
        return { ...explained, candidates: [...offered, ...explained.candidates] };
      });
    });
  }

  sentences(count: number): Explanation["sentences"] {
    const rewritesOf = (each: Option | Offer): Rewrite[] => [this.rewrites.get(each) ?? []].flat();
    const parts = this.passages.flatMap(({ passage, options, claims }): Way[][] => [
      this.decoder
        .bestPaths(passage, options, count)
        .map((path) => ({ rewrites: path.options.flatMap(rewritesOf), cost: path.cost })),
      ...claims.map(({ offers }) =>
        offers
          .filter((offer, index) => (index === 0 ? offer.cost < NEVER : this.isAsked(offer)))
          .map((offer) => ({ rewrites: rewritesOf(offer), cost: totalCost(offer) }))
          .sort((a, b) => a.cost - b.cost),
      ),
    ]);
    return bestSentences(
      this.source.text,
      parts.filter((ways) => ways.length > 0),
      count,
    );
  }

  private isAsked({ kind }: Offer): boolean {
    return ((this.kinds >> kind) & 1) === 1;
  }

  private isMade(each: Option | Offer): boolean {
    return this.chosen.has(each) && this.verdictOnChosen(each) === "chosen";
  }

  private offersOf(claim: Claim): ExplainedCandidate[] {
    const offers = claim.offers.slice(1).sort((a, b) => b.margin - a.margin);
    return offers.map((offer) => {
      const left = this.isAsked(offer) ? "unsure" : "skipped";
      const verdict = this.chosen.has(offer) ? this.verdictOnChosen(offer) : left;
      const evidence = evidenceOfOffer(this.model, this.source.text, claim, offer);
      return { ...evidence, chosen: verdict === "chosen", verdict };
    });
  }

  private explainToken(
    passage: Passage,
    index: number,
    choice: Choice | undefined,
    isChanged: boolean,
  ): ExplainedToken {
    const { model, decoder } = this;
    const { start, end } = passage.tokens[index];
    const options = (choice?.options ?? []).toSorted(
      (a, b) => b.margin - a.margin || b.posterior - a.posterior,
    );
    const noise = choice ? noiseAt(decoder, choice) : null;
    return {
      text: passage.text.slice(start, end),
      outcome: isChanged ? "changed" : this.outcomeOf(passage, index),
      capitalised: choice?.sentence.standsOut(index) === true,
      noise,
      candidates: options.map((option) => {
        const verdict = this.verdictOn(option);
        return {
          ...evidenceOf(model, (choice as Choice).sentence, option),
          chosen: verdict === "chosen",
          verdict,
        };
      }),
    };
  }

  /** Which list, if any, has a word of this rewrite. */
  private listedAs(rewrite: Rewrite): "kept" | "overridden" | undefined {
    if (this.permitted.has(rewrite)) return undefined;
    return this.overridden.subarray(rewrite.start, rewrite.end).includes(1) ? "overridden" : "kept";
  }

  private outcomeOf({ tokens, ids }: Passage, index: number): Outcome {
    const listed = this.listedAs(this.rewrites.get(tokens[index]) as Rewrite);
    if (listed) return listed;
    if (this.model.layer?.isRight(tokens[index].key)) return "listed";
    if (ids[index] === UNKNOWN) return tokens[index].case === LetterCase.Mixed ? "name" : "alone";
    return this.model.tables.lexicon.fact(ids[index], Fact.Flags) & WordFlag.Spared ? "spared" : "alone";
  }

  /** The first test that an option failed, in the order that a normalizer applies them. */
  private verdictOn(option: Option): Verdict {
    if (!isAllowed(option, this.kinds)) return "skipped";
    if (!option.live) return this.overruled.has(option) ? "overruled" : "unlikely";
    if (!this.chosen.has(option)) return option.margin < this.minMargin ? "unsure" : "displaced";
    return this.verdictOnChosen(option);
  }

  private verdictOnChosen(each: Option | Offer): Verdict {
    const rewrite = this.rewrites.get(each) as Rewrite;
    if (!this.settings.swearing && this.model.orthography.swears(rewrite.target)) return "swearing";
    return this.listedAs(rewrite) ?? (editOf(this.source, rewrite, "") ? "chosen" : "markup");
  }
}

export function explain(normalizer: Normalizer, input: string, options: ExplainOptions): Explanation {
  const { modelsOf, defaults } = Normalizer.partsOf(normalizer);
  checkOptionNames(options, OPTION_NAMES);
  const { best = 5, ...call } = options;
  if (!Number.isInteger(best) || best < 1 || best > MAX_BEST)
    throw invalidArgument("best", `a whole number from 1 to ${MAX_BEST}`, best);
  if (typeof input === "string" && input.length > MAX_LENGTH)
    throw new LonghandError(
      "LIMIT",
      `a text to explain is longer than the limit of ${MAX_LENGTH} characters`,
    );
  const analysis = normalizer.analyze(input, call);
  const settings = callSettingsOf(call, defaults);
  const source = runAtOnce(readSource(input, settings.format));
  const [model, other] = modelsOf(source.text);
  if (other)
    throw new LonghandError("USAGE", "these lines are in different languages; explain them one at a time");
  if (!model) return { ...analysis, language: null, cutOff: 1, tokens: [], shielded: [], sentences: [] };
  return namingModel(model.path, () => {
    const explainer = new Explainer(model, source, settings);
    const shielded = explainer.passages
      .flatMap(({ passage, claims }) =>
        passage.tokens.filter(
          (token, index) => isShielded(token) && !claims.some(({ place }) => place.first === index),
        ),
      )
      .flatMap((token) => editOf(source, probeOf(token), "")?.original ?? []);
    const cutOff = toConfidence(explainer.minMargin);
    return {
      ...analysis,
      cutOff,
      tokens: explainer.tokens(),
      shielded,
      sentences: explainer.sentences(best),
    };
  });
}
