/** What training knows of a language besides its word list. Decoding needs none of it. */
export interface Language {
  vowels: string;
  /** The letters that are words on their own. */
  letterWords: string;
  /** How a digit or symbol sounds inside shorthand, its plain name first: "2" is "two", "to", "too". */
  readings: Readonly<Record<string, readonly string[]>>;
  /** Signs that stand for the same word in any domain. */
  signs: Readonly<Record<string, string>>;
  /** Letter groups that can sound alike, as [standard, noisy]: ["ph", "f"]. */
  sounds: readonly (readonly [string, string])[];
  /** Endings that make another form of the same word. */
  inflections: readonly string[];
  /** Prefixes that change a word's meaning, so that a correction never adds or drops one. */
  prefixes: readonly string[];
}

export const ENGLISH: Language = {
  vowels: "aeiou",
  letterWords: "ai",
  readings: {
    0: ["zero", "o"],
    1: ["one", "won"],
    2: ["two", "to", "too"],
    3: ["three", "e"],
    4: ["four", "for", "fore"],
    5: ["five"],
    6: ["six"],
    7: ["seven"],
    8: ["eight", "ate", "eat", "ait"],
    9: ["nine"],
    "&": ["and"],
    "@": ["at"],
  },
  signs: { "&": "and", "@": "at", "#": "number", "w/": "with", "w/o": "without" },
  sounds: [
    // Consonants.
    ["ph", "f"],
    ["gh", "f"],
    ["th", "d"],
    ["th", "f"],
    ["wh", "w"],
    ["kn", "n"],
    ["wr", "r"],
    ["ck", "k"],
    ["c", "k"],
    ["c", "s"],
    ["s", "z"],
    ["ks", "x"],
    ["ight", "ite"],
    // Vowels.
    ["oo", "u"],
    ["ou", "u"],
    ["ew", "u"],
    ["ee", "i"],
    ["er", "a"],
    // Letters read by their names.
    ["be", "b"],
    ["see", "c"],
    ["ex", "x"],
    ["are", "r"],
    ["you", "u"],
    ["why", "y"],
  ],
  inflections: ["s", "es", "'s", "d", "ed", "ing", "er", "ers", "est", "ly"],
  prefixes: ["un", "re", "de", "dis", "non", "mis", "pre", "anti"],
};

/** English function words that, unstressed, sound like another, as [standard, noisy]. */
export const WEAK_FORMS: readonly (readonly [string, string])[] = [
  ["have", "of"],
  ["and", "an"],
  ["our", "are"],
  ["has", "as"],
  ["his", "is"],
];

/** The language's sounds and digit readings, as hints for the channel. */
export function soundsOf({ sounds, readings }: Language): (readonly [string, string])[] {
  const read = Object.entries(readings).flatMap(([symbol, words]) =>
    words.map((word) => [word, symbol] as const),
  );
  return [...sounds, ...read];
}
