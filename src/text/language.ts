import english from "../../languages/en/rules.json" with { type: "json" };
import { invalidArgument } from "../errors.js";

type Words = readonly string[];
/** Each is [standard, noisy]. */
type Pairs = readonly (readonly [string, string])[];

/** What is known of a language besides its words, as its rules.json gives it. A model stores them. */
export interface Language {
  /** ISO 639's code, or "und" if nobody said which language it is. */
  code: string;
  vowels: string;
  /** Letters that are vowels unless they start a word. */
  halfVowels: string;
  /** The letters that are words on their own. */
  letterWords: string;
  /** How a digit or symbol sounds inside shorthand, its plain name first: "2" is "two", "to", "too". */
  readings: Readonly<Record<string, Words>>;
  /** Signs that stand for the same word in any domain. */
  signs: Readonly<Record<string, string>>;
  /** Letter groups that can sound alike: ["ph", "f"]. */
  sounds: Pairs;
  /** Function words that, unstressed, sound like another: ["have", "of"]. */
  weakForms: Pairs;
  /** Last vowels that are silent after a consonant. */
  muteEndings: Words;
  /** Letters, and what is typed for them where the keyboard or the writer cannot be bothered: ["ä", "ae"]. */
  accents: Pairs;
  /** Endings that make another form of the same word. */
  inflections: Words;
  /** How a short form's last letter inflects its reading, as [letter, pattern, replacement]: ["s", "y$", "ies"]. */
  shortEndings: readonly (readonly [string, string, string])[];
  /** Sets of endings that take each other's place in the forms of one word: ["o", "a", "os", "as"]. */
  endings: readonly Words[];
  /** Prefixes that change a word's meaning, so that a correction never adds or drops one. */
  prefixes: Words;
  /** Endings that are written on purpose. A correction drops no possessive, and spells out no contraction. */
  possessives: Words;
  negations: Words;
  contractions: Words;
  /** The sign that says a word twice: "anak2" is "anak-anak". */
  doubling: string;
  /** Whether every noun starts with a capital. */
  capitalNouns: boolean;
  /** Whether "I" is the capital of "ı", and "İ" that of "i". */
  dotlessI: boolean;
  /** The rest are regular expressions, each for a whole word in small letters. A slur is never written or changed. */
  slurs: Words;
  /** What the option `swearing` holds back. */
  swearing: Words;
  /** Rude words that are aimed at no group, and so may be written though a list of profanity has them. */
  mildWords: Words;
  /** Laughter and markers, which stand for no words of the sentence. */
  laughter: Words;
}

type Shape = readonly [expected: string, isValid: (value: never) => boolean];

const isString = (value: unknown): boolean => typeof value === "string";
const isRecord = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !(Symbol.iterator in value);
const isWords = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => isString(item) && item !== "");
const isLists = (value: unknown, isValid: (words: string[]) => boolean): boolean =>
  Array.isArray(value) && value.every((words) => isWords(words) && isValid(words));

function isPattern(source: string): boolean {
  try {
    return new RegExp(source, "u") instanceof RegExp;
  } catch {
    return false;
  }
}

const STRING: Shape = ["a string", isString];
const SWITCH: Shape = ["true or false", (value) => typeof value === "boolean"];
const WORDS: Shape = ["an array of strings", isWords];
const PAIRS: Shape = ["pairs of letter groups", (value) => isLists(value, ({ length }) => length === 2)];
const PATTERNS: Shape = [
  "an array of regular expressions",
  (value: unknown) => isWords(value) && value.every(isPattern),
];

/** Each rule's shape, and its value in a language that does not give it. */
const RULES: { [Name in keyof Language]: readonly [Shape, Language[Name]] } = {
  code: [['a code such as "es"', (value) => isString(value) && isLanguageCode(value)], "und"],
  vowels: [STRING, "aeiou"],
  halfVowels: [STRING, ""],
  letterWords: [STRING, ""],
  readings: [
    [
      "lists of words by symbol",
      (value: unknown) => isRecord(value) && isLists(Object.values(value), ({ length }) => length > 0),
    ],
    {},
  ],
  signs: [["a word for each sign", (value: unknown) => isRecord(value) && isWords(Object.values(value))], {}],
  sounds: [PAIRS, []],
  weakForms: [PAIRS, []],
  muteEndings: [WORDS, []],
  accents: [PAIRS, []],
  inflections: [WORDS, []],
  shortEndings: [
    [
      "rows of a letter, a pattern and a replacement",
      (value) => isLists(value, (row) => row.length === 3 && isPattern(row[1])),
    ],
    [],
  ],
  endings: [["arrays of endings", (value) => isLists(value, () => true)], []],
  prefixes: [WORDS, []],
  possessives: [WORDS, []],
  negations: [WORDS, []],
  contractions: [WORDS, []],
  doubling: [STRING, ""],
  capitalNouns: [SWITCH, false],
  dotlessI: [SWITCH, false],
  slurs: [PATTERNS, []],
  swearing: [PATTERNS, []],
  mildWords: [PATTERNS, []],
  laughter: [PATTERNS, []],
};

export const isLanguageCode = (name: string): boolean => /^[a-z]{2,3}$/.test(name);

/** The rules that an object gives. `nameOf` says what an error calls one. */
export function checkRules(given: unknown, nameOf: (rule: string) => string): Partial<Language> {
  if (!isRecord(given)) throw invalidArgument(nameOf("rules"), "an object", given);
  const rules = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [name, value] of rules) {
    if (!Object.hasOwn(RULES, name))
      throw invalidArgument(nameOf("rules"), `any of ${Object.keys(RULES).join(", ")}`, name);
    const [[expected, isValid]] = RULES[name as keyof Language];
    if (!isValid(value as never)) throw invalidArgument(nameOf(name), expected, value);
  }
  return Object.fromEntries(rules);
}

/** A language of which only these rules are known. */
export function languageOf(rules: object): Language {
  const unknown = Object.entries(RULES).map(([name, [, value]]) => [name, value]);
  return { ...Object.fromEntries(unknown), ...rules };
}

export const ENGLISH: Language = languageOf(english);

const compiled = new WeakMap<Words, RegExp>();

/** Whether one of a rule's patterns matches the whole word. */
export function matches(patterns: Words, word: string): boolean {
  if (patterns.length === 0) return false;
  if (!compiled.has(patterns)) compiled.set(patterns, new RegExp(`^(?:${patterns.join("|")})$`, "u"));
  return (compiled.get(patterns) as RegExp).test(word);
}

/** The language's sounds, accents and digit readings, as hints for the channel. */
export function soundsOf({ sounds, accents, readings }: Language): (readonly [string, string])[] {
  const read = Object.entries(readings).flatMap(([symbol, words]) =>
    words.map((word) => [word, symbol] as const),
  );
  return [...sounds, ...accents, ...read];
}
