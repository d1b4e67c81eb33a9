import type { Rewrite } from "../decode/rewrite.js";
import { LetterCase, type Token, TokenClass } from "../text/token.js";
import { passagesOf } from "../text/tokenizer.js";
import type { Action, IsWord, Phrases } from "./phrases.js";
import { STEP_LENGTH, type Steps } from "./steps.js";

/** Words joined by slashes or commas, and by nothing that marks code. */
const JOINED = /^[\p{L}\p{M}\p{N}'/,-]+$/u;
/** A lone letter or a number is no word of its own there ("w/o", "1/2"), but for a sign before a word: "w/friends". */
const PART = /^\p{L}\/(?=[^/,]{2,}$)|[^/,]{2,}/gu;

/** Whether a token is a list such as "EXCL/LID". With small letters and a second slash, it may be a path. */
function isJoinedForm({ class: type, case: letterCase, key }: Token): boolean {
  if (type !== TokenClass.Compound || !JOINED.test(key)) return false;
  return letterCase === LetterCase.Upper || key.indexOf("/") === key.lastIndexOf("/");
}

type OnMatch = (start: number, end: number, action: Action) => void;

/** Overrides and keep lists, which beat the decoder. The longest phrase wins, and then the later layer. */
export class Controls {
  private readonly patterns: RegExp[] = [];
  private readonly longest: number = 0;
  private readonly rewrites: boolean = false;

  constructor(
    private readonly layers: readonly Phrases[],
    private readonly isWord: IsWord,
  ) {
    for (const layer of layers) {
      for (const pattern of layer.patterns) this.patterns.push(pattern);
      this.longest = Math.max(this.longest, layer.longest);
      this.rewrites ||= layer.rewrites;
    }
  }

  under(layer: Phrases): Controls {
    return new Controls([...this.layers, layer], this.isWord);
  }

  get isEmpty(): boolean {
    return this.longest + this.patterns.length === 0;
  }

  /** Whether `apply` could change these rewrites. */
  bearOn(decoded: readonly Rewrite[]): boolean {
    return this.rewrites || (decoded.length > 0 && !this.isEmpty);
  }

  /** The decoder's rewrites of a text, less those that a control displaces, plus the overrides. They may overlap. */
  *apply(text: string, decoded: Rewrite[]): Steps<Rewrite[]> {
    const rewrites = this.longest > 0 ? yield* this.applyPhrases(text, decoded) : decoded;
    return this.patterns.length > 0 && rewrites.length > 0
      ? yield* this.applyPatterns(text, rewrites)
      : rewrites;
  }

  private *applyPhrases(text: string, decoded: readonly Rewrite[]): Steps<Rewrite[]> {
    const rewrites: Rewrite[] = [];
    let next = 0;
    const onMatch: OnMatch = (start, end, action) => {
      for (; next < decoded.length && decoded[next].start < end; next++) {
        // The model knows "w/out" as a whole.
        if (
          text[end - 1] === "/" &&
          decoded[next].start === start &&
          decoded[next].end > end &&
          text[end] !== " "
        )
          return;
        if (decoded[next].end <= start) rewrites.push(decoded[next]);
      }
      if (action !== "keep")
        rewrites.push({ start, end, target: action.target, kind: action.kind, confidence: 1 });
    };
    // A phrase may run on into the next passage, so the last tokens wait for it, behind one that is done.
    let tokens: Token[] = [];
    let first = 0;
    let turnAt = STEP_LENGTH;
    for (const passage of passagesOf(text)) {
      if (tokens.length > 0) {
        while (first + this.longest <= tokens.length) first = this.match(text, tokens, first, onMatch);
        tokens = tokens.slice(Math.max(0, first - 1)).concat(passage);
        first = Math.min(first, 1);
      } else tokens = passage;
      if (passage[0].start < turnAt) continue;
      turnAt = passage[0].start + STEP_LENGTH;
      yield;
    }
    while (first < tokens.length) first = this.match(text, tokens, first, onMatch);
    return rewrites.concat(decoded.slice(next));
  }

  /** Reports what matches at a token, and returns the token to go on from. */
  private match(text: string, tokens: readonly Token[], first: number, onMatch: OnMatch): number {
    const token = tokens[first];
    let best: ReturnType<Phrases["matchAt"]>;
    for (const layer of this.layers) {
      const phrase = layer.matchAt(text, tokens, first, this.isWord);
      if (phrase && phrase.last >= (best?.last ?? 0)) best = phrase;
    }
    if (best) onMatch(token.start, tokens[best.last].end, best.action);
    else if (isJoinedForm(token)) this.matchParts(text, token, onMatch);
    return (best?.last ?? first) + 1;
  }

  private matchParts(text: string, { start, end }: Token, onMatch: OnMatch): void {
    for (const { 0: part, index } of text.slice(start, end).matchAll(PART)) {
      const action = this.layers.map((layer) => layer.actionOnPart(part, this.isWord)).findLast(Boolean);
      if (action && /\p{L}/u.test(part)) onMatch(start + index, start + index + part.length, action);
    }
  }

  /** A pattern is tried on the whole text, and on each original alone so that ^ and $ can mark a word. */
  private *applyPatterns(text: string, rewrites: readonly Rewrite[]): Steps<Rewrite[]> {
    const kept = new Uint8Array(text.length);
    let tries = 0;
    for (const pattern of this.patterns) {
      for (const { 0: match, index } of text.matchAll(pattern)) {
        kept.fill(1, index, index + match.length);
        if (++tries % STEP_LENGTH === 0) yield;
      }
    }
    const allowed: Rewrite[] = [];
    for (const rewrite of rewrites) {
      const original = text.slice(rewrite.start, rewrite.end);
      const matches = (pattern: RegExp) => original.match(pattern)?.some(Boolean);
      if (!kept.subarray(rewrite.start, rewrite.end).includes(1) && !this.patterns.some(matches))
        allowed.push(rewrite);
      if (++tries % STEP_LENGTH === 0) yield;
    }
    return allowed;
  }
}
