// The public clean text on one topic, as sentences and as chunks of content words.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { dataPath } from "../data.mjs";

/** @import { General } from "../../dist/train/domain/general.js" */

/**
 * For each topic, a file of clean/ and what its sentences must hold. Food, plant maintenance and aircraft are scored,
 * so none of them is here.
 * @type {Record<string, [file: string, pattern: RegExp]>}
 */
export const TOPICS = {
  treatment: ["medquad", /treat|medicin|surgery|therap/],
  symptoms: ["medquad", /pain|swelling|fever|skin|muscle/],
  business: ["stackexchange", /invest|equity|\btax|loan|salary|account/],
  software: ["stackexchange", /software|server|website|phone|battery|screen|device/],
  travel: ["stackexchange", /visa|flight|airport|passport|ticket|hotel/],
  bookings: ["sgd", /./],
  chemistry: ["wikipedia-core-1", /\b(acid|chemical|oxide|solvent|crystal)/],
  building: ["wikipedia-core-1", /\b(roof|walls|timber|concrete|floor|brick|tower)/],
  electrics: ["wikipedia-core-1", /\b(electric|voltage|circuit|magnet)/],
  wildlife: ["wikipedia-core-1", /\b(leaves|flower|feather|insect|stems)/],
  clothing: ["wikipedia-core-1", /\b(cloth|fabric\b|cotton|wool\b|silk|leather|worn|dyed)/],
  anatomy: ["wikipedia-core-1", /\b(bone|muscle|nerve|arter|tissue)/],
  geology: ["wikipedia-core-1", /\b(rocks|sediment|mineral|volcan|erosion)/],
  weather: ["wikipedia-core-1", /\b(rain|snow|storm|winds|cloud|humid)/],
  law: ["wikipedia-core-1", /\b(court|trial|police|crimin|sentenced)/],
  computing: ["wikipedia-core-1", /\b(computer|software|processor|internet|digital)/],
  music: ["wikipedia-core-1", /\b(guitar|orchestra|piano|chord|melod|violin)/],
  sport: ["wikipedia-core-1", /\b(ball\b|tournament|league|players|scored)/],
};

const MOST_SENTENCES = 8000;
export const LINKS = ["and", "with", "on", "in", "for", "to", "of", "not", "at", "or", "without"];
const FUNCTION_WORDS = new Set(
  `a an the this that these those i you he she it we they me him her us them my your his its our their is are was were be
  been being am do does did have has had will would can could may might should must if but so as than then there here what
  which who when where why how also very just some any such other more most about from by into like get one many
  ${LINKS.join(" ")}`.split(/\s+/),
);

/** @type {Map<string, string[]>} */
const files = new Map();
/** @type {Map<string, Topic>} */
const topics = new Map();

/** @param {string} name */
function linesOf(name) {
  const lines =
    files.get(name) ??
    gunzipSync(readFileSync(dataPath(`clean/${name}.txt.gz`)))
      .toString()
      .split("\n");
  files.set(name, lines);
  return lines;
}

export class Topic {
  /** @type {Map<string, number>} */
  counts = new Map();
  size = 0;

  /** @param {string} name @param {General} general */
  static named(name, general) {
    const topic = topics.get(name) ?? new Topic(TOPICS[name], general);
    topics.set(name, topic);
    return topic;
  }

  /** @param {[string, RegExp]} source @param {General} general */
  constructor([file, pattern], general) {
    const lines = linesOf(file).filter((line) => pattern.test(line));
    const step = Math.ceil(lines.length / MOST_SENTENCES);
    this.general = general;
    /** @type {string[][]} */
    this.sentences = lines
      .filter((_, index) => index % step === 0)
      .map((line) => line.toLowerCase().match(/[\p{L}\d']+|[,.;:()?]/gu) ?? []);
    /** For each sentence, its runs of content words. */
    this.runs = this.sentences.map((words) =>
      words
        .map((word) => (FUNCTION_WORDS.has(word) || !/^[a-z]{2,}$/.test(word) ? "|" : word))
        .join(" ")
        .split("|")
        .flatMap((run) => (run.trim() === "" ? [] : [run.trim().split(" ")])),
    );
    for (const words of this.sentences) this.size += words.length;
    for (const word of this.runs.flat(2)) this.counts.set(word, (this.counts.get(word) ?? 0) + 1);
  }

  /** ln(how much commoner a word is here than in general). One use shows nothing. @param {string} word */
  overuse(word) {
    const count = (this.counts.get(word) ?? 1) - 0.9;
    return Math.log(count / this.size) + Math.min(14, this.general.rarity(word));
  }
}
