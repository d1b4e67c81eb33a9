// Rows of a made-up domain, fully spelt out: pieces of the public clean text on one topic, repeated as a team repeats itself.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { dataPath } from "../data.mjs";

/** For each topic, a file of clean/ and what its sentences must hold. */
export const TOPICS = {
  health: ["medquad", /./],
  treatment: ["medquad", /treat|medicin|surgery|therap|test/],
  business: ["stackexchange", /compan|invest|equity|tax|contract|salary/],
  software: ["stackexchange", /software|server|website|phone|battery|screen|device/],
  travel: ["stackexchange", /visa|flight|airport|passport|ticket|hotel|train/],
  bookings: ["sgd", /./],
  chemistry: ["wikipedia-core-1", /acid|chemical|metal|compound|oxide|liquid/],
  building: ["wikipedia-core-1", /\b(roof|wall|timber|concrete|bridge|floor|brick|tower)/],
  electrics: ["wikipedia-core-1", /electric|voltage|signal|circuit|magnet/],
  wildlife: ["wikipedia-core-1", /species|leaves|flower|feather|insect/],
  food: ["stackexchange", /\b(cook|bake|boil|fry|fried|roast|sauce|flour|cheese|meat|chicken|dough|oven)/],
};

const MOST_SENTENCES = 20_000;
const LONGEST_CHUNK = 3;
const LONGEST_PROSE = 22;
const LINKS = ["and", "with", "on", "in", "for", "to", "of", "not", "at", "or", "without"];
const FUNCTION_WORDS = new Set(
  `a an the this that these those i you he she it we they me him her us them my your his its our their is are was were be
  been being am do does did have has had will would can could may might should must if but so as than then there here what
  which who when where why how also very just some any such other more most about from by into like get one many
  ${LINKS.join(" ")}`.split(/\s+/),
);

const files = new Map();

function sentencesOn(topic) {
  const [name, pattern] = TOPICS[topic];
  if (!files.has(name))
    files.set(
      name,
      gunzipSync(readFileSync(dataPath(`clean/${name}.txt.gz`)))
        .toString()
        .split("\n"),
    );
  const lines = files.get(name).filter((line) => pattern.test(line));
  const step = Math.ceil(lines.length / MOST_SENTENCES);
  return lines
    .filter((_, index) => index % step === 0)
    .map((line) => line.toLowerCase().match(/[\p{L}\d']+|[,.;:()?]/gu) ?? []);
}

export const pick = (random, items) => items[random.below(items.length)];

/** Runs of content words, each with the runs that follow it somewhere. */
function chunksOf(sentences, random) {
  const [all, followers] = [[], new Map()];
  for (const words of sentences) {
    const runs = words
      .map((word) => (FUNCTION_WORDS.has(word) || !/^[a-z]{2,}$/.test(word) ? "|" : word))
      .join(" ")
      .split("|")
      .map((run) =>
        run
          .trim()
          .split(" ")
          .slice(-1 - random.below(LONGEST_CHUNK))
          .join(" "),
      )
      .filter(Boolean);
    runs.forEach((run, index) => {
      all.push(run);
      if (!followers.has(run)) followers.set(run, []);
      if (index + 1 < runs.length) followers.get(run).push(runs[index + 1]);
    });
  }
  return { all, followers };
}

/** Rows of chunks in which what was written before is likely to be written again, and the more so the oftener. */
function* terseRows(random, sentences, kind) {
  const { all, followers } = chunksOf(sentences, random);
  const [used, usedAfter] = [[], new Map()];
  const habit = kind === "catalogue" ? 0.6 + 0.15 * random.fraction() : 0.35 + 0.35 * random.fraction();
  const chunkAfter = (last) => {
    const earlier = usedAfter.get(last) ?? [];
    if (random.fraction() < (habit * earlier.length) / (earlier.length + 4)) return pick(random, earlier);
    const isOld = random.fraction() < (habit * used.length) / (used.length + 60);
    const fresh = followers.get(last)?.length > 1 && random.below(2) ? followers.get(last) : all;
    used.push(pick(random, isOld ? used : fresh));
    return used.at(-1);
  };
  for (;;) {
    const row = [];
    for (let left = 2 + random.below(kind === "catalogue" ? 4 : 3), last = ""; left > 0; left--) {
      const chunk = chunkAfter(last);
      if (!usedAfter.has(last)) usedAfter.set(last, []);
      usedAfter.get(last).push(chunk);
      if (last && kind === "catalogue" && random.fraction() < 0.9) row.push(",");
      // A chunk mostly keeps to one link.
      if (last && chunk.length % 4 === 0 && random.fraction() < 0.7)
        row.push(LINKS[chunk.charCodeAt(1) % LINKS.length]);
      row.push(...chunk.split(" "));
      if (random.fraction() < 0.06) row.push(String(random.below(40)));
      last = chunk;
    }
    yield row;
  }
}

/** So many rows, each a list of words and commas. `kind` is "notes", "catalogue" or "prose". */
export function rowsOn(topic, kind, count, random) {
  const sentences = sentencesOn(topic);
  if (kind === "prose")
    return Array.from({ length: count }, () => pick(random, sentences).slice(0, LONGEST_PROSE));
  const rows = terseRows(random, sentences, kind);
  return Array.from({ length: count }, () => rows.next().value);
}
