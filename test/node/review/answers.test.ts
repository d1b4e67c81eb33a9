import fc from "fast-check";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { Answers } from "../../../assets/review/answers.js";
import { offerOf } from "../../../assets/review/offers.js";
import { Store } from "../../../assets/review/store.js";
import { sampleReview } from "./sample-review.js";

type Table = Record<string, string[]>;

const stored = new Map<string, string>();
vi.stubGlobal("localStorage", {
  getItem: (key: string) => stored.get(key) ?? null,
  setItem: (key: string, value: string) => stored.set(key, value),
  removeItem: (key: string) => stored.delete(key),
});
beforeEach(() => stored.clear());

/** The answers of a page whose model was trained with `filed`. */
function open(filed: Table = {}): Answers {
  return new Answers(
    new Map(Object.entries(filed)),
    new Store({ textId: "t", fileId: JSON.stringify(filed) }),
  );
}

function tableOf(answers: Answers): Table {
  const all: [string, string[]][] = answers.words().map((word) => [word, answers.of(word)]);
  return Object.fromEntries(all.filter(([, answer]) => answer.length > 0));
}

it("undoes and redoes as a list of snapshots does, and reopens as it was left", () => {
  const filed = { a: ["x"] };
  const word = fc.constantFrom("a", "b", "c");
  const action = fc.oneof(
    fc.tuple(word, fc.subarray(["x", "y"])),
    fc.constantFrom("undo", "undo", "redo", "markSaved"),
  );
  const property = fc.property(fc.array(action, { maxLength: 30, size: "max" }), (actions) => {
    stored.clear();
    const answers = open(filed);
    let snapshots: Table[] = [filed];
    let now = 0;
    for (const each of actions) {
      if (typeof each === "string") {
        answers[each]();
        now = Math.max(0, Math.min(snapshots.length - 1, now + { undo: -1, redo: 1, markSaved: 0 }[each]));
      } else {
        answers.set(...each);
        const next = { ...snapshots[now], [each[0]]: each[1] };
        if (each[1].length === 0) delete next[each[0]];
        if (`${snapshots[now][each[0]] ?? ""}` !== `${each[1]}`)
          snapshots = [...snapshots.slice(0, ++now), next];
      }
      expect(tableOf(answers)).toEqual(snapshots[now]);
    }
    expect(tableOf(open(filed))).toEqual(snapshots[now]);
  });
  fc.assert(property, { seed: 1 });
});

it("has nothing to undo after a reload", () => {
  open().set("a", ["x"]);
  const reloaded = open();
  expect(reloaded.undo()).toEqual([]);
  expect(tableOf(reloaded)).toEqual({ a: ["x"] });
});

it("lets a file win only with news of a word that it names", () => {
  const first = open();
  for (const word of ["corrected", "unnamed", "rethought", "cleared"]) first.set(word, ["old"]);
  first.markSaved();
  for (const word of ["rethought", "later", "added"]) first.set(word, ["mine"]);
  first.set("cleared", []);
  first.markSaved();
  const second = open({ corrected: ["file's"], rethought: ["old"], cleared: ["old"], added: ["file's"] });
  expect(tableOf(second)).toEqual({
    corrected: ["file's"],
    added: ["file's"],
    unnamed: ["old"],
    rethought: ["mine"],
    later: ["mine"],
  });
  expect([...second.overruled.keys()]).toEqual(["corrected", "added"]);
});

it("shows the latest answers on every page, however often their downloads are trained on", () => {
  const action = fc.tuple(
    fc.nat(),
    fc.constantFrom("set", "set", "download", "train", "undo"),
    fc.constantFrom("a", "b"),
    fc.subarray(["x", "y"]),
  );
  const property = fc.property(fc.array(action, { maxLength: 25, size: "max" }), (actions) => {
    stored.clear();
    const pages = [open()];
    const downloads: Table[] = [{}];
    for (const [pick, name, word, answer] of actions) {
      const page = pages[pick % pages.length];
      const before = tableOf(page);
      if (name === "set") page.set(word, answer);
      if (name === "undo") page.undo();
      if (name === "download") page.markSaved();
      if (name === "download") downloads.push(tableOf(page));
      if (name === "train") pages.push(open(downloads[pick % downloads.length]));
      const latest = name === "set" || name === "undo" ? tableOf(page) : before;
      for (const each of pages) each.sync();
      expect(pages.map(tableOf)).toEqual(pages.map(() => latest));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it("loads a file and forgets in one step each", () => {
  const answers = open({ a: ["x"] });
  answers.set("b", ["mine"]);
  answers.load(new Map(Object.entries({ a: ["y"], b: ["y"] })));
  expect(answers.unsaved).toBe(0);
  answers.forget();
  expect([tableOf(answers), tableOf(open())]).toEqual([{ a: ["x"] }, {}]);
  answers.undo();
  expect(tableOf(answers)).toEqual({ a: ["y"], b: ["y"] });
  answers.undo();
  expect([tableOf(answers), answers.unsaved]).toEqual([{ a: ["x"], b: ["mine"] }, 1]);
});

it("neither overwrites nor undoes another tab's answers", () => {
  const [one, other] = [open(), open()];
  one.set("a", ["one's"]);
  one.set("b", ["one's"]);
  other.set("b", ["other's"]);
  one.sync();
  expect(one.undo()).toEqual(["a"]);
  expect(tableOf(open())).toEqual({ b: ["other's"] });
});

describe("a row's proposal", () => {
  const { rows, inflections } = sampleReview(undefined, ["cxs and cxd"]);
  const proposalOf = (word: string, answered: Table) => {
    const row = rows.find(({ original }) => original === word);
    return offerOf(row, open(answered), inflections).proposal;
  };

  it.each([
    ["blk", {}, ["black", "block"]],
    ["2", {}, ["to", "2"]],
    ["temp", {}, ["temp"]],
    ["lh", {}, ["lh"]],
    ["lh", { "l/h": ["l/h"] }, ["lh"]],
    ["lh", { "l/h": ["left hand"] }, ["left hand"]],
    ["lhs", { "l/h": ["left hand"] }, ["left hand side"]],
    ["cxs", { cx: ["seat"] }, ["seats"]],
    ["cxs", { cx: ["child car seat"] }, ["child car seats"]],
    ["cxd", { cx: ["seat"] }, ["cxd"]],
  ])("for %s after %j is %j", (word, answered, expected) => {
    expect(proposalOf(word, answered)).toEqual(expected);
  });
});
