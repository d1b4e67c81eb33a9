import { ArcFlag, Evidence, Fact, WordFlag } from "../model/facts.js";
import type { Lexicon } from "../model/lexicon.js";

/** Whether the word is mostly written for something else. */
export function isShorthand(lexicon: Lexicon, id: number): boolean {
  const arc = lexicon.firstArc(id);
  return arc < lexicon.firstArc(id + 1) && (lexicon.evidence(arc, Evidence.Flags) & ArcFlag.Usual) !== 0;
}

/** 1 for a British spelling, -1 for an American one, and else 0. */
export function regionOf(lexicon: Lexicon, id: number): number {
  const flags = lexicon.fact(id, Fact.Flags);
  return Number((flags & WordFlag.British) !== 0) - Number((flags & WordFlag.American) !== 0);
}
