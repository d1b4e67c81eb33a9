import { type EditKind, kindOf } from "../model/edit-kind.js";
import { fold } from "../text/alphabet.js";
import { isWordLike, type Token, TokenClass } from "../text/token.js";
import { tokenize } from "../text/tokenizer.js";
import { hasOwnCapitals, keepPattern, PATTERN_ENTRY } from "./entries.js";

/** What one party asks for: the model's trainer, the loader, or one call. */
export interface ControlLists {
  overrides: ReadonlyMap<string, string>;
  keep: readonly (string | RegExp)[];
}

export type Action = "keep" | { target: string; kind: EditKind };

/** A trie of phrases, a token to each step. */
interface PhraseNode {
  next?: Map<string, PhraseNode>;
  /** The latest entry's, whatever its case. */
  action?: Action;
  /** For an ordinary word, the entries with capitals of their own by their spelling, and the one for all others. */
  cased?: Map<string, Action>;
  plain?: Action;
}

/** Whether a folded word is an ordinary one of the model's language. */
export type IsWord = (word: string) => boolean;

const UNEVEN = /İ|i\u0307|ς/g;

/** Evens out the letters that have two lower cases: İ is i, with or without a second dot, and Σ is σ or ς. */
const evened = (key: string): string =>
  key.search(UNEVEN) < 0 ? key : key.replace(UNEVEN, (letter) => (letter === "ς" ? "σ" : "i"));

/** "IT" is not "it", but "CX" is "cx". */
function actionOf({ action, cased, plain }: PhraseNode, written: string, isWord: IsWord): Action | undefined {
  return cased && isWord(evened(fold(written))) ? (cased.get(written) ?? plain) : action;
}

/** Links, handles, hashtags and code. */
export const isShielded = (token: Token): boolean =>
  token.class >= TokenClass.Link && token.class <= TokenClass.Code;

/**
 * Within a phrase, it matters whether a space comes before a token, but not how wide it is. A shielded token
 * is marked, so that "#2" and "c++" match themselves and "pls" does not match in "$pls".
 */
function stepKey(text: string, tokens: readonly Token[], first: number, index: number): string {
  const token = tokens[index];
  const key = isWordLike(token)
    ? evened(token.key)
    : (isShielded(token) ? "\n" : "") + fold(text.slice(token.start, token.end));
  return index > first && tokens[index - 1].end < token.start ? ` ${key}` : key;
}

/** Why an override can never match, if that is so. */
function obstacleTo(original: string, tokens: readonly Token[]): string | undefined {
  const isCodeSpan = (token: Token) => token.class === TokenClass.Code && original[token.start] === "`";
  if (tokens.length === 0) return "it holds no visible character";
  if (PATTERN_ENTRY.test(original)) return "only a keep list takes patterns";
  if (tokens.some((token) => token.class === TokenClass.Link || isCodeSpan(token))) {
    return "links, addresses and code spans are never changed";
  }
  return undefined;
}

/** One party's lists, ready to match. Keeping beats changing. */
export class Phrases {
  readonly patterns: RegExp[] = [];
  /** The most tokens in a phrase. */
  longest = 0;
  /** Whether any phrase is to be changed. */
  rewrites = false;
  /** A message for each override that can never match. */
  readonly problems: string[] = [];
  private readonly root: PhraseNode = {};

  constructor({ overrides, keep }: ControlLists) {
    for (const [original, target] of overrides) {
      const tokens = tokenize(original);
      const obstacle = target === original ? undefined : obstacleTo(original, tokens);
      if (obstacle)
        this.problems.push(`the override of ${JSON.stringify(original)} can never match: ${obstacle}`);
      else {
        const action = target === original ? "keep" : { target, kind: kindOf(original, target) };
        this.add(original, tokens, action, hasOwnCapitals(original));
      }
    }
    for (const entry of keep) {
      const pattern = typeof entry === "string" ? keepPattern(entry) : entry;
      if (pattern) this.patterns.push(new RegExp(pattern, `${pattern.flags.replace(/[gmy]/g, "")}gm`));
      else this.add(entry as string, tokenize(entry as string), "keep")?.cased?.clear();
    }
  }

  /** The longest phrase that starts at a token. */
  matchAt(
    text: string,
    tokens: readonly Token[],
    first: number,
    isWord: IsWord,
  ): { last: number; action: Action } | undefined {
    let longest: { last: number; action: Action } | undefined;
    let node: PhraseNode | undefined = this.root;
    for (let last = first; last < tokens.length && node?.next; last++) {
      node = node.next.get(stepKey(text, tokens, first, last));
      const action =
        node?.action && actionOf(node, text.slice(tokens[first].start, tokens[last].end), isWord);
      if (action) longest = { last, action };
    }
    // The "#2" of "page#2" is no word of its own.
    const before = longest && first > 0 ? tokens[first - 1] : undefined;
    return before?.class === TokenClass.Code &&
      before.end === tokens[first].start &&
      isShielded(tokens[first])
      ? undefined
      : longest;
  }

  /** What to do with one part of a joined form. */
  actionOnPart(written: string, isWord: IsWord): Action | undefined {
    const node = this.root.next?.get(evened(fold(written)));
    return node && actionOf(node, written, isWord);
  }

  private add(
    phrase: string,
    tokens: readonly Token[],
    action: Action,
    isCased = false,
  ): PhraseNode | undefined {
    let node = this.root;
    for (let index = 0; index < tokens.length; index++) {
      const key = stepKey(phrase, tokens, 0, index);
      node.next ??= new Map();
      const child = node.next.get(key) ?? {};
      node.next.set(key, child);
      node = child;
    }
    node.action = action;
    if (isCased) {
      node.cased = (node.cased ?? new Map()).set(phrase, action);
      if (action === "keep") node.plain ??= action;
    } else node.plain = action;
    this.longest = Math.max(this.longest, tokens.length);
    this.rewrites ||= action !== "keep";
    return node;
  }
}
