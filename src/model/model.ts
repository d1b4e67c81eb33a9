import { LonghandError } from "../core/errors.js";
import { pack, Unpacker } from "../core/packed.js";
import type { Vectors } from "../embeddings/vectors.js";
import { fold } from "../text/alphabet.js";
import { TOKENIZER_VERSION } from "../text/tokenizer.js";
import { Evidence, Fact, Listing } from "./facts.js";
import { openTables, type PackedTables, type Tables } from "./tables.js";

/** How a model was made. */
export interface ModelInfo {
  format: number;
  tokenizer: number;
  method: string;
  options: Record<string, unknown>;
  /** The names of the files that it learnt from, by option. */
  sources: Record<string, string[]>;
  sizes: Record<string, number>;
}

export interface ModelContents {
  info: ModelInfo;
  tables: PackedTables;
  overrides: ReadonlyMap<string, string>;
  keep: readonly string[];
  /** Row i belongs to the lexicon's word i. Later words have none. */
  vectors: Vectors | undefined;
}

const TABLES = ["lexicon", "scorer", "lm", "channel", "trie"] as const;

export function toSections({
  info,
  tables,
  overrides,
  keep,
  vectors,
}: ModelContents): Map<string, Uint8Array> {
  const json = (value: unknown): Uint8Array => Buffer.from(JSON.stringify(value));
  const sections = new Map([
    ["info", json(info)],
    ["overrides", json([...overrides])],
    ["keep", json(keep)],
  ]);
  for (const name of TABLES) sections.set(name, tables[name]);
  if (vectors) sections.set("vectors", pack([Uint32Array.of(vectors.dim), vectors.data]));
  return sections;
}

const isRecord = (value: unknown): boolean => typeof value === "object" && value !== null;
const isStrings = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === "string");
const isPairs = (value: unknown): boolean =>
  Array.isArray(value) && value.every((pair) => isStrings(pair) && pair.length === 2);
const isInfo = (info: ModelInfo): boolean =>
  [info, info?.options, info?.sources, info?.sizes].every(isRecord) &&
  Object.values(info.sources).every(isStrings);

export class Model {
  readonly info: ModelInfo;
  readonly overrides: Map<string, string>;
  readonly keep: string[];
  readonly packed: PackedTables;
  readonly tables: Tables;

  constructor(
    readonly path: string,
    private readonly sections: ReadonlyMap<string, Uint8Array>,
  ) {
    this.info = this.json("info", isInfo);
    if (this.info.tokenizer !== TOKENIZER_VERSION) {
      throw new LonghandError("MODEL", `it needs tokenizer ${this.info.tokenizer}; upgrade Longhand`);
    }
    this.overrides = new Map(this.json<[string, string][]>("overrides", isPairs));
    this.keep = this.json<string[]>("keep", isStrings);
    const [lexicon, scorer, lm, channel, trie] = TABLES.map((name) => this.section(name));
    this.packed = { lexicon, scorer, lm, channel, trie };
    this.tables = openTables(this.packed);
  }

  vectors(): Vectors | undefined {
    if (!this.sections.has("vectors")) return undefined;
    const arrays = new Unpacker(this.section("vectors"), "table of vectors");
    const [dim] = arrays.next(Uint32Array);
    const data = arrays.next(Float32Array);
    arrays.check(data.length % dim === 0 && data.length / dim <= this.tables.lexicon.size);
    return { dim, data };
  }

  isListed(word: string): boolean {
    const { lexicon } = this.tables;
    return lexicon.fact(lexicon.find(fold(word)), Fact.Listing) !== Listing.None;
  }

  /** Whether the labels that the model learnt from held this pair. */
  sawPair(noisy: string, canonical: string): boolean {
    const { lexicon } = this.tables;
    const { arcs } = lexicon.entry(lexicon.find(fold(noisy)));
    return arcs.some(
      ({ target, evidence }) => target === fold(canonical) && evidence[Evidence.GoldCount] > 0,
    );
  }

  private section(name: string): Uint8Array {
    const bytes = this.sections.get(name);
    if (bytes === undefined) throw new LonghandError("MODEL", `its "${name}" section is missing`);
    return bytes;
  }

  private json<T>(name: string, isValid: (value: T) => boolean): T {
    const text = Buffer.from(this.section(name)).toString();
    try {
      const value: T = JSON.parse(text);
      if (isValid(value)) return value;
    } catch {
      // Reported below, like JSON of the wrong shape.
    }
    throw new LonghandError("MODEL", `its "${name}" section is damaged`);
  }
}
