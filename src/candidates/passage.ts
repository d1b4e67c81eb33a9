import { Fact, Listing, WordFlag } from "../model/facts.js";
import type { Lexicon } from "../model/lexicon.js";
import { Parts, Setting } from "../model/settings.js";
import { UNKNOWN } from "../model/word-ids.js";
import { CharKind, kindOf } from "../text/alphabet.js";
import { LetterCase, type Token, TokenClass } from "../text/token.js";
import { tokenize } from "../text/tokenizer.js";
import type { Tables } from "./tables.js";

export const HYPHENS = "-‐‑";
export const LIST_JOINERS = "/&";
/** One letter after a sign makes one abbreviation with it: "w/o". */
export const SHORTEST_SIGNED = 4;

const hasArcs = (lexicon: Lexicon, id: number): boolean => lexicon.firstArc(id) < lexicon.firstArc(id + 1);

/** A line, or one passage of a long line, as the decoder reads it. */
export class Passage {
  readonly tokens: Token[] = [];
  readonly ids: number[] = [];
  /** Whether each token is a part of a compound. */
  readonly isPart: boolean[] = [];

  constructor(
    readonly text: string,
    tables: Tables,
    tokens: readonly Token[] = tokenize(text),
    /** Adapting reads "f/desk" whole, since it has yet to learn what that is. */
    cutsSigns = true,
  ) {
    for (const token of tokens) {
      // A line reads the same with its line end as without.
      if (token.class === TokenClass.Stop && kindOf(text.charCodeAt(token.start)) === CharKind.LineBreak)
        continue;
      const id = tables.lexicon.find(token.key);
      const sign = cutsSigns && token.class === TokenClass.Compound ? this.cutAtSign(token, id, tables) : [];
      for (const word of sign) this.add(word, tables.lexicon.find(word.key), false);
      if (sign.length > 0) continue;
      const parts =
        token.class === TokenClass.Compound && isOpaque(tables, id) ? this.partsOf(token, tables) : [];
      if (parts.length === 0) this.add(token, id, false);
      for (const part of parts) this.add(part, tables.lexicon.find(part.key), true);
    }
  }

  private add(token: Token, id: number, isPart: boolean): void {
    this.tokens.push(token);
    this.ids.push(id);
    this.isPart.push(isPart);
  }

  /** "w/friends" is two words if the model has readings of "w/", and none of the whole, as it has of "w/out". */
  private cutAtSign({ start, end, key }: Token, id: number, { lexicon, settings }: Tables): Token[] {
    if (key[1] !== "/" || key.length < SHORTEST_SIGNED || settings.values[Setting.ReadsParts] === Parts.None)
      return [];
    const isKnown =
      lexicon.fact(id, Fact.Listing) !== Listing.None || lexicon.fact(id, Fact.Flags) & WordFlag.Spared;
    if (isKnown || hasArcs(lexicon, id) || !hasArcs(lexicon, lexicon.find(key.slice(0, 2)))) return [];
    const cut = start + 2;
    const [[sign], rest] = [tokenize(this.text.slice(start, cut)), tokenize(this.text.slice(cut, end))];
    if (rest.length !== 1 || rest[0].class !== TokenClass.Word) return [];
    return [
      { ...sign, start, end: cut },
      { ...rest[0], start: cut, end },
    ];
  }

  /** The words between a compound's joiners, or none if it has a digit or a joiner that the model does not cut at. */
  private partsOf(compound: Token, { settings }: Tables): Token[] {
    const { start, end } = compound;
    const cutsList = settings.values[Setting.ReadsParts] === Parts.Joined && isList(compound);
    const parts: Token[] = [];
    for (let from = start, at = start; at <= end && from < end; at++) {
      if (
        at < end &&
        !HYPHENS.includes(this.text[at]) &&
        !(cutsList && LIST_JOINERS.includes(this.text[at]))
      ) {
        if (this.text[at] >= "0" && this.text[at] <= "9") return [];
        continue;
      }
      const inside = tokenize(this.text.slice(from, at));
      if (inside.length !== 1 || inside[0].class !== TokenClass.Word) return [];
      parts.push({ ...inside[0], start: from, end: at });
      from = at + 1;
    }
    return parts;
  }
}

/** A lone letter makes one abbreviation of the whole ("c/out"), and small letters with a second slash a path. */
function isList({ key, case: letterCase }: Token): boolean {
  if (letterCase !== LetterCase.Upper && key.indexOf("/") !== key.lastIndexOf("/")) return false;
  const isEdge = (at: number): boolean =>
    at < 0 || at >= key.length || (HYPHENS + LIST_JOINERS).includes(key[at]);
  for (let at = 0; at < key.length; at++) {
    if (!LIST_JOINERS.includes(key[at])) continue;
    // "wo/" is a sign like "w/".
    if (isEdge(at - 2) || (at + 1 < key.length ? isEdge(at + 2) : at === 2)) return false;
  }
  return true;
}

/** Whether the model knows nothing of a compound as a whole. */
function isOpaque({ lexicon, settings, lm }: Tables, id: number): boolean {
  if (settings.values[Setting.ReadsParts] === Parts.None) return false;
  return (
    id === UNKNOWN ||
    !(hasArcs(lexicon, id) || lm?.knows(id) || lexicon.fact(id, Fact.Listing) !== Listing.None)
  );
}
