import { describe, expect, test } from "vitest";
import { BACKENDS } from "../../src/backend.js";
import { decodeKernels, FIELDS } from "../../src/decode/kernels.js";
import { Model } from "../../src/decode/model.js";
import type { PackedTables } from "../../src/decode/tables.js";
import { ALL_KINDS } from "../../src/model/edit-kind.js";
import { EVIDENCE } from "../../src/model/facts.js";
import { MAX_ARCS, MAX_ENTRY_LENGTH } from "../../src/model/lexicon.js";
import { pack, Unpacker } from "../../src/model/packed.js";
import { FEATURES, Feature } from "../../src/rank/features.js";
import { Setting, TREE_DEPTH, TREE_LEAVES } from "../../src/rank/scorer.js";
import { ALPHABET } from "../../src/text/alphabet.js";
import { toBatch } from "../../src/text/batch.js";
import { packDraft } from "../../src/train/draft.js";
import { draftOf, sectionsOf } from "../decode/drafts.js";

const draft = draftOf([
  ["u", "you", 2],
  ["r", "are", 2],
]);
const zeros = (length: number): number[] => new Array(length).fill(0);
draft.scorer.trees = [
  { features: zeros(TREE_DEPTH), thresholds: zeros(TREE_DEPTH), leaves: zeros(TREE_LEAVES) },
];
const tables = packDraft(draft);
const words = draft.entries.size;

const LAYOUT = {
  lexicon: {
    textStart: Uint32Array,
    text: Uint16Array,
    slots: Uint32Array,
    facts: Int8Array,
    arcStart: Uint32Array,
    targets: Uint32Array,
    evidence: Int8Array,
  },
  scorer: {
    settings: Int32Array,
    weights: Int32Array,
    features: Uint8Array,
    thresholds: Int16Array,
    leaves: Int32Array,
    letters: Uint16Array,
  },
};
type Table = keyof typeof LAYOUT;
type Changes = Record<string, (values: number[]) => number[]>;

function changed(table: Table, changes: Changes): PackedTables {
  const unpacker = new Unpacker(tables[table], table);
  const arrays = Object.entries(LAYOUT[table]).map(([name, type]) => {
    const values = [...unpacker.next<Iterable<number>>(type)];
    return new type(changes[name]?.(values) ?? values);
  });
  return { ...tables, [table]: pack(arrays) };
}

const set = (index: number, value: number) => (values: number[]) => values.with(index, value);
const shorter = (values: number[]) => values.slice(0, -1);
const longer = (by: number) => (values: number[]) => [...values, ...zeros(by)];
const endingLater = (by: number) => (offsets: number[]) => offsets.with(-1, (offsets.at(-1) as number) + by);

const FAULTS: [Table, string, Changes][] = [
  ...Object.keys(LAYOUT.lexicon)
    .filter((name) => name !== "slots")
    .map((name): [Table, string, Changes] => ["lexicon", `too few ${name}`, { [name]: shorter }]),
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
    { arcStart: endingLater(MAX_ARCS), targets: longer(MAX_ARCS), evidence: longer(MAX_ARCS * EVIDENCE) },
  ],
  ...Object.keys(LAYOUT.scorer)
    .filter((name) => name !== "letters")
    .map((name): [Table, string, Changes] => ["scorer", `too few ${name}`, { [name]: shorter }]),
  ["scorer", "a feature that does not exist", { features: set(5, FEATURES) }],
  ["scorer", "more letters than there are", { letters: longer(2 ** 16 + 1) }],
  ...[
    Setting.PathWeight,
    Setting.SearchLimit,
    Setting.SearchBeam,
    Setting.SearchCost,
    Setting.SearchBudget,
  ].flatMap((setting) =>
    [-1, 2 ** 31 - 1].map((value): [Table, string, Changes] => [
      "scorer",
      `a ${Setting[setting]} of ${value}`,
      { settings: set(setting, value) },
    ]),
  ),
];

// The kernels are called directly, as loading a model would stop at the reference's checks.
describe.each(BACKENDS)("the %s decoder", (backend) => {
  const open = (packed: PackedTables) => decodeKernels(backend).batchDecoder(packed, ALPHABET, 1);
  const countRewrites = (packed: PackedTables): number =>
    open(packed).decode(toBatch(["r u ok"]), ALL_KINDS, 0).length / FIELDS;

  test("reads the tables that the other tests damage", () => {
    expect(countRewrites(changed("lexicon", {}))).toBe(2);
    expect(countRewrites(changed("scorer", {}))).toBe(2);
  });

  test.each(FAULTS)("refuses a %s with %s", (table, _, changes) => {
    const refusal = expect.objectContaining({ code: "MODEL", message: `its ${table} is damaged` });
    expect(() => open(changed(table, changes))).toThrow(refusal);
  });

  test("gives up a search of a table with no empty slot", () => {
    expect(countRewrites(changed("lexicon", { slots: (slots) => slots.fill(3) }))).toBe(0);
  });

  test.each([-(2 ** 31), 2 ** 31 - 1])("does not overflow where a weight and every leaf is %i", (extreme) => {
    const weights = set(Feature.Prior, extreme);
    const leaves = (values: number[]) => values.fill(extreme);
    expect(countRewrites(changed("scorer", { weights, leaves }))).toBe(extreme > 0 ? 2 : 0);
  });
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
