import type { ContextNetwork } from "../../lm/network/context-network.js";
import type { General } from "./general.js";
import { rootsOf, stemsOf } from "./word-forms.js";

export type Vector = Float32Array;

/** 0 if either is missing, as it is on average for two words that have nothing in common. */
export function dot(a: Vector | undefined, b: Vector | undefined): number {
  if (!a || !b) return 0;
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** The weighted mean of those that are there. `spare` is the weight of a zero vector among them. */
export function meanOf(
  parts: Iterable<readonly [vector: Vector | undefined, weight: number]>,
  spare = 0,
): Vector | undefined {
  let sum: Vector | undefined;
  let total = spare;
  for (const [vector, weight] of parts) {
    if (!vector || weight <= 0) continue;
    sum ??= new Float32Array(vector.length);
    for (let at = 0; at < sum.length; at++) sum[at] += weight * vector[at];
    total += weight;
  }
  return sum && divide(sum, total);
}

function divide(vector: Vector, divisor: number): Vector {
  for (let at = 0; at < vector.length; at++) vector[at] /= divisor;
  return vector;
}

function unit(vector: Vector | undefined): Vector | undefined {
  const length = Math.sqrt(dot(vector, vector));
  return vector && length > 0 ? divide(vector, length) : undefined;
}

/** What words are about, by their rows in the base's context network. */
export class WordVectors {
  private readonly known = new Map<string, Vector | undefined>();

  constructor(
    private readonly network: ContextNetwork | undefined,
    private readonly general: General,
  ) {}

  /** Of unit length. A word with no row takes those of its kin, and a phrase those of its words. */
  of(text: string): Vector | undefined {
    if (this.network && !this.known.has(text)) {
      const words = text.split(/[ -]/);
      const parts = words.length > 1 ? words.map((word) => this.of(word)) : this.rowsOf(text);
      this.known.set(text, unit(meanOf(parts.map((part) => [part, 1]))));
    }
    return this.known.get(text);
  }

  private rowsOf(word: string): (Vector | undefined)[] {
    const own = this.rowOf(word);
    if (own || !this.general.has(word)) return [own];
    const { language } = this.general.settings;
    const stems = [word, ...stemsOf(word, language), ...rootsOf(word, language)];
    return stems
      .filter((stem) => this.general.has(stem))
      .flatMap((stem) => [stem, ...language.inflections.map((ending) => stem + ending)])
      .map((kin) => this.rowOf(kin));
  }

  private rowOf(word: string): Vector | undefined {
    const id = this.general.idOf(word);
    return this.network?.knows(id) ? new Float32Array(this.network.vectorOf(id)) : undefined;
  }
}
