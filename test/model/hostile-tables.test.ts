import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import type { BackendName } from "../../src/backend.js";
import { type PackedTables, TABLE_NAMES } from "../../src/candidates/tables.js";
import { MAX_DROP_ALPHABET } from "../../src/channel/drops.js";
import { FIELDS } from "../../src/decode/batch-decoder.js";
import { decodeKernels } from "../../src/decode/kernels.js";
import { Model } from "../../src/decode/model.js";
import { LonghandError } from "../../src/errors.js";
import { MAX_SPELLING_ALPHABET } from "../../src/lm/spelling-model.js";
import { kindsWithout } from "../../src/model/edit-kind.js";
import { ArcFlag, EVIDENCE, Evidence } from "../../src/model/facts.js";
import { MAX_ARCS, MAX_ENTRY_LENGTH } from "../../src/model/lexicon.js";
import { decodeSections } from "../../src/model/model-file.js";
import { pack, Unpacker } from "../../src/model/packed.js";
import {
  LEVEL_FIELDS,
  MAX_LETTERS,
  MAX_LEVELS,
  MAX_SEARCH_BUDGET,
  MAX_SEARCH_LIMIT,
  SETTINGS,
  Setting,
} from "../../src/model/settings.js";
import { Random } from "../../src/random.js";
import { FEATURES } from "../../src/rank/features.js";
import { FEATURES as OLD_FEATURES, Feature as OldFeature } from "../../src/rank/format-1/features.js";
import { Setting as Old } from "../../src/rank/format-1/scorer.js";
import { packTrees, TREE_DEPTH, TREE_LEAVES } from "../../src/rank/trees.js";
import { ALPHABET } from "../../src/text/alphabet.js";
import { toBatch } from "../../src/text/batch.js";
import {
  addLanguageModel,
  arcOf,
  decodingOn,
  draftOf,
  idsOf,
  packDraft,
  sectionsOf,
} from "../decode/drafts.js";
import { many, randomDraft, randomTexts, randomWord } from "../decode/random-drafts.js";
import { DECODERS } from "../support/backends.js";
import { pick } from "../support/random-text.js";

const ALL_KINDS = kindsWithout([]);
const zeros = (length: number): number[] => new Array(length).fill(0);

const { drops, spelling } = randomDraft(new Random(1), ["a", "b"], 1).tables;
const trees = packTrees([
  { features: zeros(TREE_DEPTH), thresholds: zeros(TREE_DEPTH), leaves: zeros(TREE_LEAVES) },
]);
const draft = draftOf([
  ["u", "you", 2],
  ["c", "see", 2],
]);
draft.tables = { drops, spelling, trees };
const words = draft.entries.size;
const current = packDraft(draft);
const format1 = decodeSections(readFileSync("test/fixtures/format-1.lh"));

const TREES = { features: Uint8Array, thresholds: Int16Array, leaves: Int32Array };
const LAYOUT = {
  lexicon: {
    textStart: Uint32Array,
    text: Uint16Array,
    slots: Uint32Array,
    facts: Int8Array,
    arcStart: Uint32Array,
    targets: Uint32Array,
    evidence: Int8Array,
    hearsay: Uint32Array,
  },
  settings: { values: Int32Array, levels: Int32Array, letters: Uint16Array },
  trees: TREES,
  drops: { alphabet: Uint16Array, costs: Uint8Array },
  spelling: { alphabet: Uint16Array, lm: Uint8Array },
  scorer: { settings: Int32Array, weights: Int32Array, ...TREES, letters: Uint16Array },
};
const CALLED = {
  lexicon: "lexicon",
  settings: "table of settings",
  trees: "ranker",
  drops: "table of dropped letters",
  spelling: "spelling model",
  scorer: "scorer",
};
type Table = keyof typeof LAYOUT;
type Changes = Record<string, (values: number[]) => number[]>;

function changed(table: Table, changes: Changes): PackedTables {
  const unpacker = new Unpacker(
    table === "scorer" ? (format1.get(table) as Uint8Array) : current[table],
    table,
  );
  const arrays = Object.entries(LAYOUT[table]).map(([name, type]) => {
    const values = [...unpacker.next<Iterable<number>>(type)];
    return new type(changes[name]?.(values) ?? values);
  });
  if (table === "scorer") return new Model("old", new Map(format1).set(table, pack(arrays))).packed;
  return { ...current, [table]: pack(arrays) };
}

const set = (index: number, value: number) => (values: number[]) => values.with(index, value);
const shorter = (values: number[]) => values.slice(0, -1);
const longer = (by: number) => (values: number[]) => [...values, ...zeros(by)];
const endingLater = (by: number) => (offsets: number[]) => offsets.with(-1, (offsets.at(-1) as number) + by);

type Fault = [Table, string, Changes];
const tooFew = (table: Table, ...but: string[]): Fault[] =>
  Object.keys(LAYOUT[table])
    .filter((name) => !but.includes(name))
    .map((name) => [table, `too few ${name}`, { [name]: shorter }]);
const outOfRange = (table: Table, array: string, index: number, name: string): Fault[] =>
  [-1, 2 ** 31 - 1].map((value) => [table, `a ${name} of ${value}`, { [array]: set(index, value) }]);

const FAULTS: Fault[] = [
  ...tooFew("lexicon", "slots", "hearsay"),
  ["lexicon", "no words", { textStart: () => [] }],
  ["lexicon", "no slots", { slots: () => [] }],
  ["lexicon", "a word that ends before it starts", { textStart: set(2, 0) }],
  ["lexicon", "arcs past the end", { arcStart: set(3, 2 ** 32 - 1) }],
  ["lexicon", "a slot past the words", { slots: set(0, words) }],
  ["lexicon", "a target past the words", { targets: set(0, words) }],
  ["lexicon", "a giant word", { textStart: endingLater(MAX_ENTRY_LENGTH), text: longer(MAX_ENTRY_LENGTH) }],
  [
    "lexicon",
    "too many rivals",
    {
      arcStart: endingLater(MAX_ARCS + 1),
      targets: longer(MAX_ARCS + 1),
      evidence: longer((MAX_ARCS + 1) * EVIDENCE),
    },
  ],
  ...tooFew("settings", "letters"),
  ...[...Array(SETTINGS).keys()]
    .filter((setting) => setting !== Setting.MinMargin)
    .flatMap((setting) => outOfRange("settings", "values", setting, Setting[setting])),
  ["settings", "too long a shortlist", { values: set(Setting.DroppedLimit, MAX_SEARCH_LIMIT + 1) }],
  ["settings", "too long a search", { values: set(Setting.TypoBudget, MAX_SEARCH_BUDGET + 1) }],
  ["settings", "too many levels", { levels: longer(MAX_LEVELS * LEVEL_FIELDS) }],
  ["settings", "a level past all bounds", { levels: set(2, -(2 ** 31)) }],
  ["settings", "more letters than there are", { letters: longer(MAX_LETTERS + 1) }],
  ...tooFew("trees"),
  ["trees", "a feature that does not exist", { features: set(5, FEATURES) }],
  ...tooFew("drops"),
  ["drops", "too many letters", { alphabet: longer(MAX_DROP_ALPHABET) }],
  ["spelling", "too many letters", { alphabet: longer(MAX_SPELLING_ALPHABET) }],
  ...tooFew("scorer", "letters"),
  ["scorer", "a feature that does not exist", { features: set(5, OLD_FEATURES) }],
  ["scorer", "more letters than there are", { letters: longer(MAX_LETTERS) }],
  ...[Old.PathWeight, Old.SearchLimit, Old.SearchBeam, Old.SearchCost, Old.SearchBudget].flatMap((setting) =>
    outOfRange("scorer", "settings", setting, Old[setting]),
  ),
];

// The kernels are called directly, as loading a model would stop at the reference's checks.
describe.each(DECODERS)("the %s decoder", (backend) => {
  const open = (packed: PackedTables) => decodeKernels(backend).batchDecoder(packed, ALPHABET, 1);
  const countRewrites = (packed: PackedTables): number =>
    open(packed).decode(toBatch(["c u ok"]), ALL_KINDS, 0).length / FIELDS;

  test("reads the tables that the other tests damage", () => {
    expect(countRewrites(changed("lexicon", {}))).toBe(2);
    expect(countRewrites(changed("scorer", {}))).toBe(2);
  });

  test.each(FAULTS)("refuses %s with %s", (table, _, changes) => {
    const refusal = expect.objectContaining({ code: "MODEL", message: `its ${CALLED[table]} is damaged` });
    expect(() => open(changed(table, changes))).toThrow(refusal);
  });

  test("gives up a search of a table with no empty slot", () => {
    expect(countRewrites(changed("lexicon", { slots: (slots) => slots.fill(3) }))).toBe(0);
  });

  test.each([-(2 ** 31), 2 ** 31 - 1])("does not overflow where a weight and every leaf is %i", (extreme) => {
    const weights = set(OldFeature.Prior, extreme);
    const leaves = (values: number[]) => values.fill(extreme);
    expect(countRewrites(changed("scorer", { weights, leaves }))).toBe(extreme > 0 ? 2 : 0);
    const forest = {
      features: longer(TREE_DEPTH),
      thresholds: longer(TREE_DEPTH),
      leaves: (values: number[]) => leaves([...values, ...values]),
    };
    expect(countRewrites(changed("trees", forest))).toBe(extreme > 0 ? 2 : 0);
  });
});

test("the backends refuse a table with bytes changed at random, or decode alike", () => {
  const random = new Random(2);
  const outcomes = { refused: 0, decoded: 0 };
  for (let round = 0; round < 10; round++) {
    const spoken = many(12, () => randomWord(random));
    const whole = packDraft(randomDraft(random, spoken, 1));
    const batch = toBatch(randomTexts(random, spoken, [10, 20]));
    for (const name of many(4, () => TABLE_NAMES).flat()) {
      const damaged = whole[name].slice();
      for (let hits = 2 ** random.below(5); hits > 0; hits--)
        damaged[random.below(damaged.length)] = pick(random, [0, 127, 128, 255, random.below(256)]);
      const attempt = (backend: BackendName): Int32Array | string => {
        try {
          return decodeKernels(backend)
            .batchDecoder({ ...whole, [name]: damaged }, ALPHABET, 1)
            .decode(batch, ALL_KINDS, 0);
        } catch (error) {
          if (error instanceof LonghandError && error.code === "MODEL") return error.message;
          throw error;
        }
      };
      const [native, ...others] = DECODERS.map(attempt);
      for (const other of others) expect(other, name).toEqual(native);
      outcomes[typeof native === "string" ? "refused" : "decoded"]++;
    }
  }
  expect(Math.min(outcomes.refused, outcomes.decoded)).toBeGreaterThan(50);
});

test.each([
  ["no dimension", [], 0],
  ["a dimension of 0", [0], 0],
  ["part of a row", [3], 4],
  ["more rows than words", [1], words + 1],
])("vectors with %s are refused on loading", (_, shape, values) => {
  const sections = sectionsOf(draft).set(
    "vectors",
    pack([Uint32Array.from(shape), new Float32Array(values)]),
  );
  expect(() => new Model("draft", sections)).toThrow("its table of vectors is damaged");
});

test("the backends agree on costs whose sum passes 32 bits", () => {
  const text = "a b c d e f";
  const huge = draftOf([
    [text, "x", 1],
    ["b", "y", 1],
    ["c", "y", 1],
  ]);
  for (const word of "bc") arcOf(huge, word).evidence[Evidence.Flags] |= ArcFlag.Usual;
  addLanguageModel(huge, [text, "x y"], 1);
  const arrays = new Unpacker(huge.tables.lm, "language model");
  for (let skipped = 0; skipped < 4; skipped++) arrays.next(Int32Array);
  // A unigram is a byte of key and then its cost.
  const unigrams = arrays.next(Uint8Array);
  for (const id of idsOf(huge, [..."abcdefy"]))
    new DataView(unigrams.buffer, unigrams.byteOffset).setInt32(5 * id + 1, 2 ** 29, true);
  for (const backend of DECODERS) expect(decodingOn(backend).output(huge, text), backend).toBe("x");
});
