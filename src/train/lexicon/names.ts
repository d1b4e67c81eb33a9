import { Fact, Named, toCountByte, WordFlag } from "../../model/facts.js";
import { type Heard, packHearsay } from "../../model/hearsay.js";
import type { Entries } from "../../model/lexicon.js";
import { entryOf } from "../draft.js";
import { sharesOf } from "../shares.js";
import type { Inputs } from "../training.js";
import { BILLION } from "./rarities.js";

/** A typo may be mended to a name that has this share of the frequency list. A shorter name is near too many words. */
const LEAST_SHARE = { brand: 3e-8, other: 4e-7 };
const SHORTEST_TARGET = 5;

/** Marks the words that the lists of names have, and lets typos be mended to the well-known ones. */
export function addNames(entries: Entries, { names, frequencies, typos }: Inputs, mayGrow: boolean): void {
  const misspelt = new Set(typos.flatMap(({ pairs }) => pairs.map(({ noisy }) => noisy)));
  for (const [word, named] of names) {
    const entry = entries.get(word);
    const isKnown = (frequencies.get(word) ?? 0) >= LEAST_SHARE[named === Named.Brand ? "brand" : "other"];
    const isRight = !misspelt.has(word) && (entry ? sharesOf(entry).kept > 0.5 : mayGrow);
    if (isKnown && isRight && word.length >= SHORTEST_TARGET)
      entryOf(entries, word).facts[Fact.Flags] |= WordFlag.Target;
    if (entries.has(word)) entryOf(entries, word).facts[Fact.Named] = named;
  }
}

/** What the lists say of the commonest `most` words that have no entry. */
export function hearsayOf(entries: Entries, { names, frequencies }: Inputs, most?: number): Uint32Array {
  const words = [...new Set([...frequencies.keys(), ...names.keys()])]
    .filter((word) => /^[\p{L}']+$/u.test(word) && !entries.has(word))
    .slice(0, most);
  const heard = (word: string): Heard => [
    toCountByte((frequencies.get(word) ?? 0) * BILLION),
    names.get(word) ?? Named.None,
  ];
  return packHearsay(new Map(words.map((word) => [word, heard(word)])));
}
