import { Random } from "../../src/random.js";
import { pick } from "../support/random-text.js";

const FRAMES = [
  "please call the @person about the @thing",
  "the @person will come back @time",
  "we sent a new @thing to the @place",
  "i left the @thing in the @place @time",
  "thanks for the @thing",
  "can you meet the @person at the @place",
  "you should see the @place @time",
  "it was late because the @person lost the @thing",
  "good morning to all the people in the @place",
];
const SLOTS: Record<string, string[]> = {
  person: ["customer", "manager", "driver", "doctor", "teacher", "constructor"],
  thing: ["message", "package", "picture", "number", "letter", "ticket"],
  place: ["office", "garden", "kitchen", "station", "library", "market"],
  time: ["tomorrow", "tonight", "today", "again"],
};

export const WORDS = [...new Set([...FRAMES.join(" ").split(" "), ...Object.values(SLOTS).flat()])].filter(
  (word) => !word.startsWith("@"),
);

/** The variant that writers use for a word now and then. */
export const PLANTED = new Map(
  Object.entries({
    please: "plese",
    about: "abot",
    customer: "custmer",
    manager: "managr",
    message: "mesage",
    package: "packge",
    picture: "pictur",
    number: "numbr",
    office: "ofice",
    kitchen: "kitchn",
    library: "libary",
    tomorrow: "tomorow",
    tonight: "tonigt",
    thanks: "thnks",
    should: "shuld",
    because: "becuse",
    morning: "mornin",
    people: "peple",
    constructor: "construtor",
    station: "staton",
  }),
);
/** Unlisted words that stand where people do, and are no variant of anything. */
export const NAMES = ["zorblax", "quindle"];

/** Sentences as [written, meant] words. */
export function plantedSentences(seed: number, count: number): [string, string][][] {
  const random = new Random(seed);
  const write = (part: string): [string, string] => {
    const choices = part === "@person" && random.below(10) === 0 ? NAMES : (SLOTS[part.slice(1)] ?? [part]);
    const word = pick(random, part.startsWith("@") ? choices : [part]);
    return [random.below(8) === 0 ? (PLANTED.get(word) ?? word) : word, word];
  };
  return Array.from({ length: count }, () => pick(random, FRAMES).split(" ").map(write));
}

export function linesOf(sentences: readonly [string, string][][], side: 0 | 1): string[] {
  return sentences.map((sentence) => sentence.map((pair) => pair[side]).join(" "));
}

export function goldOf(sentences: readonly [string, string][][]): string {
  return sentences.map((sentence) => sentence.map((pair) => `${pair.join("\t")}\n`).join("")).join("\n");
}

/** Writes a word list and a raw corpus, and returns the options for a quick run on them. */
export function plantedTraining(file: (name: string, content: string) => string, sentences: number) {
  return {
    corpus: file("corpus.txt", linesOf(plantedSentences(1, sentences), 0).join("\n")),
    words: file("words.txt", WORDS.join("\n")),
    dim: 16,
    epochs: 5,
    threads: 1,
  };
}
