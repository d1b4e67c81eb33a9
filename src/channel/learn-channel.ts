import { toCost } from "../model/cost.js";
import { packChannel, type Rule } from "./channel.js";
import { EDIT_COUNT, Edit } from "./edits.js";
import { MAX_GROUP_LENGTH, MAX_WORD_LENGTH, markEdges } from "./letters.js";
import {
  buildLattice,
  FIRST_RULE,
  KEEP,
  type Lattice,
  RuleIds,
  type Segmentation,
  shareArcs,
} from "./segmentations.js";

export interface WordPair {
  readonly noisy: string;
  readonly canonical: string;
  readonly count: number;
}

export interface ChannelOptions {
  /** Whether EM counts all of a pair's segmentations (the default) or only its likeliest. */
  readonly segmentation?: Segmentation;
  /**
   * Letter groups that sound alike, such as ["ph", "f"]. Each is weak evidence for a rule either way.
   * Groups of more than four letters are passed over.
   */
  readonly sounds?: readonly (readonly [string, string])[];
}

const ROUNDS = 6;
/** By Edit: its probability before any pair is seen, a belief that is worth EDIT_PRIOR_CHANCES. */
const EDIT_PRIORS = [0.0007, 0.005, 0.0005, 0.006, 0.03, 0.7, 0.12];
/** By Edit: how many chances to use it a letter gives. With none, the edit keeps its prior probability. */
const CHANCES_PER_LETTER = [25, 1, 25, 1, 0, 0, 0];
const EDIT_PRIOR_CHANCES = 10_000;
/** A rule's probability is uses / (occurrences of its canonical group + this), so rare groups earn less. */
const RULE_PRIOR_CHANCES = 40;
const MIN_RULE_USES = 0.2;
const SOUND_USES = 1;
/** A wrong pair writes letters at random, each with this probability. */
const RANDOM_LETTER = 0.02;
/**
 * A longer word can be miswritten in more ways, so each way is less likely. Kept letters are free, so the
 * rules that drop letters pay for that, by the letter.
 */
const DROPPED_LETTER_COST = toCost(0.2);

interface Example {
  readonly noisy: string;
  readonly canonical: string;
  readonly weight: number;
  readonly lattice: Lattice;
  /** What each arc added to its step's uses in the last round. */
  readonly uses: Float64Array;
}

/** A channel is for rare words, which a few very common pairs say little about. */
export function dampedCount(count: number): number {
  return count <= 1 ? count : 1 + Math.log(count);
}

function toExample({ noisy, canonical, count }: WordPair, rules: RuleIds): Example {
  const marked = { noisy: markEdges(noisy), canonical: markEdges(canonical) };
  const lattice = buildLattice(marked.noisy, marked.canonical, rules);
  return { ...marked, weight: dampedCount(count), lattice, uses: new Float64Array(lattice.step.length) };
}

/** How often each canonical group occurs. The empty group occurs between any two units. */
function countGroups(examples: readonly Example[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { canonical, weight } of examples) {
    for (let start = 0; start < canonical.length; start++) {
      const last = Math.min(start + MAX_GROUP_LENGTH, canonical.length);
      for (let end = Math.max(start, 1); end <= last; end++) {
        const group = canonical.slice(start, end);
        counts.set(group, (counts.get(group) ?? 0) + weight);
      }
    }
  }
  return counts;
}

/** Each step's probability is (uses + priorUses) / chances. */
class Estimate {
  uses: Float64Array;
  private readonly priorUses: Float64Array;
  private readonly chances: Float64Array;
  /** What a rule is given before it has uses of its own, so that EM can find it. */
  private readonly seeds: Float64Array;

  constructor(examples: readonly Example[], rules: RuleIds, soundRules: readonly number[]) {
    const steps = FIRST_RULE + rules.groups.length;
    const occurrences = countGroups(examples);
    this.uses = new Float64Array(steps);
    this.priorUses = new Float64Array(steps);
    this.chances = new Float64Array(steps);
    this.seeds = new Float64Array(steps);
    for (let edit = 0; edit < EDIT_COUNT; edit++) {
      this.priorUses[edit] = EDIT_PRIORS[edit] * EDIT_PRIOR_CHANCES;
      this.chances[edit] = (occurrences.get("") ?? 0) * CHANCES_PER_LETTER[edit] + EDIT_PRIOR_CHANCES;
    }
    rules.groups.forEach(({ noisy, canonical }, index) => {
      this.chances[FIRST_RULE + index] = (occurrences.get(canonical) ?? 0) + RULE_PRIOR_CHANCES;
      this.seeds[FIRST_RULE + index] = 0.03 * 0.2 ** noisy.length * 0.5 ** canonical.length;
    });
    for (const rule of soundRules) this.priorUses[rule] = SOUND_USES;
  }

  /** `ownUses` are left out, so that no pair is explained by a rule that only it supports. */
  probability(step: number, ownUses = 0): number {
    if (step === KEEP) return 1;
    if (step < KEEP && CHANCES_PER_LETTER[step] === 0) return EDIT_PRIORS[step];
    return Math.min(1, (Math.max(0, this.uses[step] - ownUses) + this.priorUses[step]) / this.chances[step]);
  }

  /** One round of EM. */
  refit(examples: readonly Example[], segmentation: Segmentation, seedWeight: number): void {
    const next = new Float64Array(this.uses.length);
    const probabilities = new Float64Array(
      examples.reduce((most, { uses }) => Math.max(most, uses.length), 0),
    );
    for (const { noisy, weight, lattice, uses } of examples) {
      const steps = lattice.step;
      for (let arc = 0; arc < steps.length; arc++) {
        probabilities[arc] = this.probability(steps[arc], uses[arc]) + seedWeight * this.seeds[steps[arc]];
      }
      const likelihood = shareArcs(lattice, probabilities, segmentation, uses);
      const trust = likelihood / (likelihood + RANDOM_LETTER ** (noisy.length - 1));
      for (let arc = 0; arc < steps.length; arc++) {
        uses[arc] *= weight * trust;
        next[steps[arc]] += uses[arc];
      }
    }
    this.uses = next;
  }

  isSupported(step: number): boolean {
    return this.uses[step] + this.priorUses[step] >= MIN_RULE_USES;
  }
}

function isUsable({ noisy, canonical, count }: WordPair): boolean {
  const fits = Math.max(noisy.length, canonical.length) <= MAX_WORD_LENGTH;
  return fits && noisy !== canonical && count > 0 && Number.isFinite(count);
}

/**
 * Learns P(noisy group | canonical group) from word pairs by EM, and packs it for Channel. With no pairs
 * it is a plain edit model. Pairs of equal words, and words past MAX_WORD_LENGTH, are passed over.
 */
export function learnChannel(pairs: readonly WordPair[], options: ChannelOptions = {}): Uint8Array {
  const { segmentation = "sum", sounds = [] } = options;
  const ids = new RuleIds();
  const examples = pairs.filter(isUsable).map((pair) => toExample(pair, ids));
  const soundRules = sounds
    .filter(([a, b]) => a !== b && Math.max(a.length, b.length) <= MAX_GROUP_LENGTH)
    .flatMap(([a, b]) => [ids.idOf(a, b), ids.idOf(b, a)]);
  const estimate = new Estimate(examples, ids, soundRules);
  for (let round = 0; round < ROUNDS; round++) estimate.refit(examples, segmentation, round === 0 ? 1 : 0.1);

  const costOf = (step: number): number => toCost(-Math.log(estimate.probability(step)));
  const rules: Rule[] = [];
  ids.groups.forEach(({ noisy, canonical }, index) => {
    if (!estimate.isSupported(FIRST_RULE + index)) return;
    const dropped = Math.max(0, canonical.length - noisy.length);
    rules.push({ noisy, canonical, cost: costOf(FIRST_RULE + index) + dropped * DROPPED_LETTER_COST });
  });
  return packChannel(Object.values(Edit).map(costOf), rules);
}
