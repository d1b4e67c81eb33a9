import { COST_PER_NAT } from "../model/cost.js";
import { pack, Unpacker } from "../model/packed.js";
import { EDIT_COUNT, forEachEdit } from "./edits.js";
import { MAX_GROUP_LENGTH, MAX_WORD_LENGTH, markEdges } from "./letters.js";

/** One letter group written for another, at a cost of -ln P(noisy | canonical). Either may be empty. */
export interface Rule {
  readonly noisy: string;
  readonly canonical: string;
  readonly cost: number;
}

/** The cost of a pair with a word past MAX_WORD_LENGTH. Every other pair costs less. */
export const UNREACHABLE = 8192 * COST_PER_NAT;
const MAX_RULE_COST = 32 * COST_PER_NAT;

function compareUnits(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function compareRules(a: Rule, b: Rule): number {
  return (
    compareUnits(a.noisy, b.noisy) ||
    compareUnits(a.canonical.charAt(0), b.canonical.charAt(0)) ||
    a.cost - b.cost
  );
}

function encodeGroups(groups: readonly string[]): Uint16Array {
  const padded = groups.map((group) => group.padEnd(MAX_GROUP_LENGTH, "\0")).join("");
  return Uint16Array.from({ length: padded.length }, (_, i) => padded.charCodeAt(i));
}

function decodeGroup(units: Uint16Array, index: number): string {
  const group = units.subarray(index * MAX_GROUP_LENGTH, (index + 1) * MAX_GROUP_LENGTH);
  return String.fromCharCode(...group).split("\0")[0];
}

/**
 * Layout: each Edit's cost (i32), then the rules' noisy groups and canonical groups (four u16 each, padded
 * with zeros) and costs (i32). Rules are sorted by noisy group, first canonical letter and cost.
 */
export function packChannel(editCosts: readonly number[], rules: readonly Rule[]): Uint8Array {
  const sorted = rules.toSorted(compareRules);
  return pack([
    Int32Array.from(editCosts),
    encodeGroups(sorted.map((rule) => rule.noisy)),
    encodeGroups(sorted.map((rule) => rule.canonical)),
    Int32Array.from(sorted, (rule) => rule.cost),
  ]);
}

/** How likely a writer who means one word is to write another. A letter that is kept costs nothing. */
export class Channel {
  /** Indexed by Edit. */
  readonly editCosts: Int32Array;
  private readonly rulesByNoisy = new Map<string, Rule[]>();

  constructor(bytes: Uint8Array) {
    const unpacker = new Unpacker(bytes, "channel");
    this.editCosts = unpacker.next(Int32Array);
    const noisy = unpacker.next(Uint16Array);
    const canonical = unpacker.next(Uint16Array);
    const costs = unpacker.next(Int32Array);
    const inRange = (cost: number): boolean => cost >= 0 && cost <= MAX_RULE_COST;
    unpacker.check(this.editCosts.length === EDIT_COUNT && this.editCosts.every(inRange));
    unpacker.check(noisy.length === costs.length * MAX_GROUP_LENGTH && canonical.length === noisy.length);
    let previous: Rule | undefined;
    costs.forEach((cost, index) => {
      const rule = { noisy: decodeGroup(noisy, index), canonical: decodeGroup(canonical, index), cost };
      unpacker.check(inRange(cost) && (!previous || compareRules(previous, rule) <= 0));
      if (rule.noisy !== previous?.noisy) this.rulesByNoisy.set(rule.noisy, []);
      this.rulesByNoisy.get(rule.noisy)?.push(rule);
      previous = rule;
    });
  }

  /** The rules that write what a marked word has from `at` on, shortest noisy group first. */
  rulesAt(noisy: string, at: number): Rule[] {
    const rules: Rule[] = [];
    for (let end = at; end <= Math.min(at + MAX_GROUP_LENGTH, noisy.length); end++) {
      rules.push(...(this.rulesByNoisy.get(noisy.slice(at, end)) ?? []));
    }
    return rules;
  }

  /** The cost of -ln P(noisy | canonical), by the cheapest segmentation. */
  cost(noisy: string, canonical: string): number {
    if (Math.max(noisy.length, canonical.length) > MAX_WORD_LENGTH) return UNREACHABLE;
    const written = markEdges(noisy);
    const meant = markEdges(canonical);
    const width = meant.length + 1;
    const best = new Int32Array((written.length + 1) * width).fill(UNREACHABLE);
    const relax = (i: number, j: number, cost: number): void => {
      best[i * width + j] = Math.min(best[i * width + j], cost);
    };
    best[0] = 0;
    for (let i = 0; i < written.length; i++) {
      const rules = this.rulesAt(written, i);
      for (let j = 0; j < meant.length; j++) {
        const cost = best[i * width + j];
        if (cost === UNREACHABLE) continue;
        if (written[i] === meant[j]) relax(i + 1, j + 1, cost);
        forEachEdit(written, meant, i, j, (edit, toI, toJ) => relax(toI, toJ, cost + this.editCosts[edit]));
        for (const rule of rules) {
          if (!meant.startsWith(rule.canonical, j)) continue;
          relax(i + rule.noisy.length, j + rule.canonical.length, cost + rule.cost);
        }
      }
    }
    return best[best.length - 1];
  }
}
