import { estimateNgrams } from "../../lm/estimate.js";
import { fitInterpolationWeight, interpolateNgrams } from "../../lm/interpolate.js";
import { LanguageModel } from "../../lm/language-model.js";
import { type Ngrams, normalizeProbabilities } from "../../lm/ngrams.js";
import { packLanguageModel } from "../../lm/pack.js";
import { perplexity } from "../../lm/perplexity.js";
import { renumberNgrams } from "../../lm/renumber.js";
import { unpackNgrams } from "../../lm/unpack.js";
import { Fact, RARITY_PER_NAT } from "../../model/facts.js";
import { UNKNOWN } from "../../model/word-ids.js";
import { countWords, splitSentences } from "../corpus/blocks.js";
import { FIRST_WORD } from "../corpus/corpus.js";
import { storable, storableNgrams } from "../corpus/privacy.js";
import type { Draft } from "../draft.js";
import type { General } from "../readings/general.js";
import { setFact } from "../readings/to-entries.js";
import type { TrainingSettings } from "../training.js";
import type { WrittenOut } from "./written-out.js";

const HELD_OUT_ONE_IN = 10;
const MAX_DOMAIN_NGRAMS = 500_000;
/** The general model keeps a say, for the day that someone writes what the sample never held. */
const MOST_DOMAIN_WEIGHT = 0.9;
/** With fewer tokens held out, the weight would rest on their accidents. */
const LEAST_HELD_OUT = 20;

/** Mixes the base's language model with one of a domain's text, as often as that text is read anew. */
export class Mixture {
  private constructor(
    private readonly ngrams: Ngrams,
    private readonly rarities: Float64Array,
    private readonly settings: TrainingSettings,
  ) {}

  /** Undefined if the base has no language model, or none is wanted. */
  static over({ lm, rarities }: General, settings: TrainingSettings): Mixture | undefined {
    if (!lm || settings.order === 0) return undefined;
    return new Mixture(normalizeProbabilities(unpackNgrams(lm.bytes)), rarities, settings);
  }

  /** A smaller one that is much the same for the words that are wanted. */
  narrowed(isWanted: (id: number) => boolean): Mixture {
    const ids = Uint32Array.from(this.rarities, (_, id) => (isWanted(id) ? id : UNKNOWN));
    const ngrams = renumberNgrams(this.ngrams, ids, ids.length);
    const rarities = this.rarities.with(UNKNOWN, -Math.log(ngrams.levels[0].probabilities[UNKNOWN]));
    return new Mixture(ngrams, rarities, this.settings);
  }

  /**
   * Gives the draft the mixture, by the weight that best predicts a part of the text from the rest, and returns
   * the perplexity of that part. What fewer than `minRows` rows of the corpus have is left out.
   */
  mixInto(draft: Draft, written: WrittenOut, minRows = 1): number | undefined {
    const { order, smoothing, threads, backend } = this.settings;
    const vocabularySize = draft.entries.size;
    const witnesses = { ...written, minRows };
    const all = Uint32Array.from([...written.corpus, ...written.clean].flatMap((row) => [...row]));
    const common = new Set(storable([...new Set(all)], (id) => [id], witnesses));
    const hide = (ids: Uint32Array): Uint32Array =>
      ids.map((id) => (id < FIRST_WORD || common.has(id) ? id : UNKNOWN));
    const [seen, held] = splitSentences([hide(all)], HELD_OUT_ONE_IN);
    if ([...held][0].length < LEAST_HELD_OUT) return undefined;
    const options = { order, smoothing, vocabularySize, threads, maxNgrams: MAX_DOMAIN_NGRAMS };
    const domain = storableNgrams(estimateNgrams(seen, options, backend), {
      corpus: written.corpus.map(hide),
      clean: written.clean,
      minRows,
    });
    const weight = Math.min(MOST_DOMAIN_WEIGHT, fitInterpolationWeight(domain, this.ngrams, held));
    draft.lm = packLanguageModel(interpolateNgrams(domain, this.ngrams, weight), { quantize: true });
    setFact(
      draft.entries,
      Fact.Rarity,
      RARITY_PER_NAT,
      this.mixRarities(countWords(seen, vocabularySize), weight),
    );
    return perplexity(new LanguageModel(draft.lm), held);
  }

  /**
   * The decoder sets a word's cost in context against its rarity, so both must come from the same mixture. In that,
   * the words that the domain lacks share its <unk>.
   */
  private mixRarities(counts: Float64Array, weight: number): Float64Array {
    const total = counts.reduce((sum, count) => sum + count, 1);
    const rarest = this.rarities.reduce((most, each) => Math.max(most, each));
    const general = counts.map((_, id) => Math.exp(-(this.rarities[id] ?? rarest)));
    const isLacked = (id: number): boolean => id === UNKNOWN || counts[id] === 0;
    const lacked = this.ngrams.levels[0].words.reduce((sum, id) => sum + (isLacked(id) ? general[id] : 0), 0);
    return counts.map((count, id) => {
      const own = isLacked(id) ? (counts[UNKNOWN] * general[id]) / lacked : count;
      return -Math.log((weight * own) / total + (1 - weight) * general[id]);
    });
  }
}
