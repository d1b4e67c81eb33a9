import type { Rewrite } from "../decode/rewrite.js";
import type { EditKind } from "../model/edit-kind.js";
import { kindOf } from "../model/edit-kind.js";
import { fold } from "../text/alphabet.js";
import { isWordLike, type Token, TokenClass } from "../text/token.js";
import { tokenize } from "../text/tokenizer.js";
import { keepPattern } from "./entries.js";

/** What one party asks for: the model's trainer, or the caller. */
export interface ControlLists {
  overrides: ReadonlyMap<string, string>;
  keep: readonly (string | RegExp)[];
}

/** A trie of phrases, a token to each step. */
interface PhraseNode {
  next?: Map<string, PhraseNode>;
  action?: "keep" | { target: string; kind: EditKind };
}

const UNTOUCHABLE = [TokenClass.Link, TokenClass.Handle, TokenClass.Hashtag, TokenClass.Code];

/** Within a phrase, it matters whether a space comes before a token, but not how wide it is. */
function stepKey(text: string, tokens: readonly Token[], first: number, index: number): string {
  const token = tokens[index];
  const key = isWordLike(token) ? token.key : fold(text.slice(token.start, token.end));
  return index > first && tokens[index - 1].end < token.start ? ` ${key}` : key;
}

/** Overrides and keep lists, which beat the decoder. Later lists beat earlier ones, and keeping beats changing. */
export class Controls {
  private readonly phrases: PhraseNode = {};
  private readonly patterns: RegExp[] = [];
  private rewrites = false;

  constructor(lists: readonly ControlLists[]) {
    for (const { overrides, keep } of lists) {
      for (const [original, target] of overrides) {
        this.add(original, target === original ? "keep" : { target, kind: kindOf(original, target) });
      }
      for (const entry of keep) {
        const pattern = typeof entry === "string" ? keepPattern(entry) : entry;
        if (pattern) this.patterns.push(new RegExp(pattern, `${pattern.flags.replace(/[gy]/g, "")}g`));
        else this.add(entry as string, "keep");
      }
    }
  }

  /** The decoder's rewrites of a text, less those that a control displaces, plus the overrides. */
  apply(text: string, decoded: Rewrite[]): Rewrite[] {
    if (decoded.length === 0 && !this.rewrites) return decoded;
    const rewrites = this.phrases.next ? this.applyPhrases(text, decoded) : decoded;
    return this.patterns.length > 0 && rewrites.length > 0 ? this.applyPatterns(text, rewrites) : rewrites;
  }

  private add(phrase: string, action: PhraseNode["action"]): void {
    const tokens = tokenize(phrase);
    let node = this.phrases;
    for (let index = 0; index < tokens.length; index++) {
      const key = stepKey(phrase, tokens, 0, index);
      node.next ??= new Map();
      const child = node.next.get(key) ?? {};
      node.next.set(key, child);
      node = child;
    }
    node.action = action;
    this.rewrites ||= action !== "keep";
  }

  private longestPhrase(text: string, tokens: readonly Token[], first: number) {
    let longest: { last: number; action: NonNullable<PhraseNode["action"]> } | undefined;
    let node: PhraseNode | undefined = this.phrases;
    for (let last = first; last < tokens.length && node?.next; last++) {
      node = node.next.get(stepKey(text, tokens, first, last));
      if (node && UNTOUCHABLE.includes(tokens[last].class)) break;
      if (node?.action) longest = { last, action: node.action };
    }
    return longest;
  }

  private applyPhrases(text: string, decoded: readonly Rewrite[]): Rewrite[] {
    const tokens = tokenize(text);
    const rewrites: Rewrite[] = [];
    let next = 0;
    for (let first = 0; first < tokens.length; first++) {
      const phrase = this.longestPhrase(text, tokens, first);
      if (!phrase) continue;
      const { start } = tokens[first];
      const { end } = tokens[phrase.last];
      for (; next < decoded.length && decoded[next].start < end; next++) {
        if (decoded[next].end <= start) rewrites.push(decoded[next]);
      }
      if (phrase.action !== "keep") rewrites.push({ start, end, ...phrase.action, confidence: 1 });
      first = phrase.last;
    }
    return rewrites.concat(decoded.slice(next));
  }

  /** A pattern is tried on the whole text, and on each original alone so that ^ and $ can mark a word. */
  private applyPatterns(text: string, rewrites: readonly Rewrite[]): Rewrite[] {
    const kept = new Uint8Array(text.length);
    for (const pattern of this.patterns) {
      for (const { 0: match, index } of text.matchAll(pattern)) kept.fill(1, index, index + match.length);
    }
    return rewrites.filter(({ start, end }) => {
      const original = text.slice(start, end);
      const matches = (pattern: RegExp) => original.match(pattern)?.some(Boolean);
      return !kept.subarray(start, end).includes(1) && !this.patterns.some(matches);
    });
  }
}
