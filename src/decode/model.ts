import { type PackedTables, TABLE_NAMES, type Tables } from "../candidates/tables.js";
import { MAX_DIM, type Vectors } from "../embeddings/vectors.js";
import { LonghandError } from "../errors.js";
import { isStoredPack, type Pack, type StoredPack } from "../layer/build/contents.js";
import { LayerTable } from "../layer/table.js";
import { Evidence, Fact, Listing } from "../model/facts.js";
import { convertLexicon } from "../model/format-2.js";
import { Lexicon } from "../model/lexicon.js";
import { decodeSections, namingModel } from "../model/model-file.js";
import { pack, Unpacker } from "../model/packed.js";
import { Settings } from "../model/settings.js";
import { convertScorer } from "../rank/format-1/convert.js";
import { fold } from "../text/alphabet.js";
import { checkRules, ENGLISH, type Language, languageOf } from "../text/language.js";
import { TOKENIZER_VERSION } from "../text/tokenizer.js";
import { PassageDecoder } from "./decoder.js";
import { Orthography } from "./orthography.js";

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
  language?: Language;
  tables: PackedTables;
  overrides: ReadonlyMap<string, string>;
  keep: readonly string[];
  /** The forms that a review gave several readings. */
  choices: ReadonlyMap<string, readonly string[]>;
  /** The pack that it was trained under, which a normalizer lays over it. */
  pack?: Pack;
  /** Row i belongs to the lexicon's word i. Later words have none. */
  vectors: Vectors | undefined;
}

const NOTHING = new Uint8Array(0);
/** Parsed JSON takes many times its size, and must fit in the heap. */
const MAX_JSON_BYTES = 64_000_000;

function toJson(name: string, value: unknown): [string, Uint8Array] {
  const bytes = new TextEncoder().encode(JSON.stringify(value));
  if (bytes.length <= MAX_JSON_BYTES) return [name, bytes];
  throw new LonghandError("LIMIT", `a model's "${name}" section holds at most ${MAX_JSON_BYTES} bytes`);
}

export function toSections({
  info,
  language,
  tables,
  overrides,
  keep,
  choices,
  pack: trade,
  vectors,
}: ModelContents): Map<string, Uint8Array> {
  const sections = new Map([
    toJson("info", info),
    toJson("overrides", [...overrides]),
    toJson("keep", keep),
    toJson("choices", [...choices]),
  ]);
  for (const name of TABLE_NAMES) sections.set(name, tables[name]);
  if (language) sections.set(...toJson("language", language));
  if (trade) sections.set(...toJson("pack", { ...trade, glossary: [...trade.glossary] }));
  if (vectors) sections.set("vectors", pack([Uint32Array.of(vectors.dim), vectors.data]));
  return sections;
}

const isRecord = (value: unknown): boolean => typeof value === "object" && value !== null;
const isStrings = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === "string");
const isPairs = (value: unknown): boolean =>
  Array.isArray(value) && value.every((pair) => isStrings(pair) && pair.length === 2);
const isChoices = (value: unknown): boolean =>
  Array.isArray(value) && value.every((row) => typeof row?.[0] === "string" && isStrings(row[1]));
const isInfo = (info: ModelInfo): boolean =>
  [info, info?.options, info?.sources, info?.sizes].every(isRecord) &&
  typeof info.method === "string" &&
  [info.format, info.tokenizer].every(Number.isInteger) &&
  Object.values(info.sources).every(isStrings) &&
  Object.values(info.sizes).every(Number.isFinite);

/** A later release may store rules that this one does not know. */
function isRules(rules: object): boolean {
  checkRules(Object.fromEntries(Object.entries(rules).filter(([name]) => name in ENGLISH)), String);
  return true;
}

function unpackVectors(bytes: Uint8Array, words: number): Vectors {
  const arrays = new Unpacker(bytes, "table of vectors");
  const [dim] = arrays.next(Uint32Array);
  const data = arrays.next(Float32Array);
  arrays.check(dim <= MAX_DIM && data.length % dim === 0 && data.length / dim <= words);
  return { dim, data };
}

export class Model {
  readonly info: ModelInfo;
  readonly overrides: Map<string, string>;
  readonly keep: string[];
  readonly choices: Map<string, string[]>;
  readonly pack: Pack | undefined;
  readonly packed: PackedTables;
  /** Its ids and offsets are to be trusted only once a decoder, or `tables`, has opened the model. */
  readonly lexicon: Lexicon;
  readonly settings: Settings;
  private rules: Language | undefined;
  /** What `lay` put over it. */
  layer: LayerTable | undefined;
  private opened: Tables | undefined;
  private readonly storedVectors: Vectors | undefined;

  constructor(
    readonly path: string,
    private readonly sections: ReadonlyMap<string, Uint8Array>,
  ) {
    this.info = this.json("info", isInfo);
    if (this.info.tokenizer < 1 || this.info.tokenizer > TOKENIZER_VERSION) {
      throw new LonghandError("MODEL", `it needs tokenizer ${this.info.tokenizer}; upgrade Longhand`);
    }
    this.overrides = new Map(this.json<[string, string][]>("overrides", isPairs));
    this.keep = this.json<string[]>("keep", isStrings);
    this.choices = new Map(
      sections.has("choices") ? this.json<[string, string[]][]>("choices", isChoices) : [],
    );
    if (sections.has("language")) this.rules = languageOf(this.json("language", isRules));
    const stored = sections.has("pack") ? this.json<StoredPack>("pack", isStoredPack) : undefined;
    this.pack = stored && { ...stored, glossary: new Map(stored.glossary) };
    this.packed = this.packedTables();
    this.lexicon = new Lexicon(this.packed.lexicon, { scan: false });
    this.settings = new Settings(this.packed.settings);
    const vectors = sections.get("vectors");
    this.storedVectors = vectors && unpackVectors(vectors, this.lexicon.size);
  }

  /** `path` names the model in errors. The file's bytes are used where they lie. */
  static open(path: string, file: Uint8Array): Model {
    return namingModel(path, () => new Model(path, decodeSections(file)));
  }

  /** Opened and checked on first use. A decoder checks them for itself, and C++ does so far sooner. */
  get tables(): Tables {
    this.opened ??= namingModel(this.path, () => new PassageDecoder(this.packed).tables);
    return this.opened;
  }

  /**
   * An older file does not say, and is taken for English unless it was trained with no policy and lacks English's
   * function words.
   */
  get language(): Language {
    this.rules ??=
      this.info.options.policy !== false || ENGLISH.weakForms.every(([word]) => this.isListed(word))
        ? ENGLISH
        : languageOf({});
    return this.rules;
  }

  get orthography(): Orthography {
    return new Orthography(this.language, this.lexicon);
  }

  /** Takes the table of `packLayer`, before any decoder is opened. */
  lay(layer: Uint8Array): void {
    this.packed.layer = layer;
    this.layer = new LayerTable(layer);
  }

  vectors(): Vectors | undefined {
    return this.storedVectors;
  }

  isListed(word: string): boolean {
    const { lexicon } = this.tables;
    const key = fold(word);
    return (
      lexicon.fact(lexicon.find(key), Fact.Listing) !== Listing.None || this.layer?.isRight(key) === true
    );
  }

  /** Whether its word list has a folded word, and not only as a name. Call it once a decoder has opened the model. */
  isWord(word: string): boolean {
    return this.lexicon.fact(this.lexicon.find(word), Fact.Listing) === Listing.Word;
  }

  /** Whether the labels that the model learnt from held this pair. */
  sawPair(noisy: string, canonical: string): boolean {
    const { lexicon } = this.tables;
    const { arcs } = lexicon.entry(lexicon.find(fold(noisy)));
    return arcs.some(
      ({ target, evidence }) => target === fold(canonical) && evidence[Evidence.GoldCount] > 0,
    );
  }

  /** A file of format 1 has a scorer, which is converted. Release 1.1 copied one into what it built on such a file. */
  private packedTables(): PackedTables {
    const tableOf = (name: string): Uint8Array =>
      name === "lexicon" && this.info.format < 3 ? convertLexicon(this.section(name)) : this.section(name);
    const tablesOf = <Name extends string>(names: readonly Name[], read = tableOf) =>
      Object.fromEntries(names.map((name) => [name, read(name)])) as Record<Name, Uint8Array>;
    if (this.info.format > 1 && !this.sections.has("scorer")) return tablesOf(TABLE_NAMES);
    const converted = convertScorer(tablesOf(["lexicon", "lm", "scorer"]));
    return { ...tablesOf(TABLE_NAMES, () => NOTHING), ...tablesOf(["lm", "channel", "trie"]), ...converted };
  }

  private section(name: string): Uint8Array {
    const bytes = this.sections.get(name);
    if (bytes === undefined) throw new LonghandError("MODEL", `its "${name}" section is missing`);
    return bytes;
  }

  private json<T>(name: string, isValid: (value: T) => boolean): T {
    const bytes = this.section(name);
    if (bytes.length > MAX_JSON_BYTES) throw new LonghandError("MODEL", `its "${name}" section is too large`);
    try {
      const value: T = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
      if (isValid(value)) return value;
    } catch {
      // Reported below, like JSON of the wrong shape.
    }
    throw new LonghandError("MODEL", `its "${name}" section is damaged`);
  }
}
