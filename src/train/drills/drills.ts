import { OPERATORS } from "../../candidates/sentence.js";
import { Fact, Listing } from "../../model/facts.js";
import type { Entries } from "../../model/lexicon.js";
import { Random } from "../../random.js";
import { LetterCase } from "../../text/token.js";
import { tokenize } from "../../text/tokenizer.js";
type DrillText = {clean:string[];noisy:string[];rare:string[]};
import { type Draft, isTarget, usualArc } from "../draft.js";
import type { Labelled } from "../labels.js";
import type { Lessons } from "../lexicon/teach.js";
import type { TrainingSettings } from "../training.js";
import { foreignDrills, isForeign } from "./foreign.js";
import { Forms, isTerm } from "./forms.js";
import { inCase, Line } from "./line.js";
import { Lottery } from "./lottery.js";
import { Noise } from "./noise.js";
import { slipsOf } from "./slips.js";

/*
 * Drills are the ranker's examples where no gold exists: clean lines, most left right and some made wrong. The
 * shares below are its idea of the text that it will meet, so they set how readily it changes a word.
 */

type Spoil = (noise: Noise, line: Line, random: Random) => void;

function careless(noise: Noise, line: Line, random: Random): void {
  for (let slips = 1 + random.below(1 + (line.tokens.length >> 3)); slips > 0; slips--) noise.mistype(line);
  if (random.fraction() < 0.25) noise.confuse(line);
  if (random.fraction() < 0.08) noise.cut(line);
  if (random.fraction() < 0.08) noise.join(line);
  noise.chat(line, 0.5);
}

/** A poor speller gets up to a third of a line's words wrong. */
function struggling(noise: Noise, line: Line, random: Random): void {
  for (let slips = 1 + random.below(2 + line.tokens.length / 3); slips > 0; slips--) {
    if (random.fraction() < 0.25) noise.confuse(line);
    else noise.mistype(line, 0.25);
  }
  if (random.fraction() < 0.2) noise.cut(line);
  if (random.fraction() < 0.1) noise.join(line);
}

/** Each way of writing, the share of its lines that keep their capitals and stops, and its weight. */
const WRITERS = new Lottery<[Spoil, tidy: number]>([
  [[() => {}, 0.75], 56],
  [[(noise, line) => noise.mistype(line), 0.6], 9],
  [[careless, 0.55], 7],
  [[struggling, 0.25], 3],
  [[(noise, line) => noise.confuse(line), 0.5], 5.5],
  [[(noise, line) => noise.cut(line), 0.6], 1.2],
  [[(noise, line) => noise.join(line), 0.6], 0.8],
  [[(noise, line) => noise.lapse(line), 0.3], 11],
  [[(noise, line) => noise.text(line), 0.15], 4],
  [[(noise, line, random) => noise.chat(line, 3 + random.below(15)), 0.3], 8],
  [[(noise, line, random) => noise.abbreviate(line, 0.1 + 0.6 * random.fraction()), 0.3], 3],
]);

const QUERY_SPOILS = new Lottery<Spoil>([
  [(noise, line) => noise.mistype(line), 2],
  [(noise, line) => noise.lapse(line), 1],
]);

const UNTIDY = new Lottery<(text: string) => string>([
  [(text) => text.toLowerCase(), 12],
  [(text) => text.toLowerCase().replace(/[.!?]$/, " "), 12],
  [(text) => text.toLowerCase().replace(/[.,!?](?= |$)/g, " "), 6],
  [(text) => text.replace(/[.!?]$/, " "), 5],
  [(text) => text.toUpperCase(), 6],
  [(text) => text.replace(/(?<=^| )\p{Ll}/gu, (letter) => letter.toUpperCase()), 2],
]);

const TERM_CHANCE = 0.26;
/** A line also gives a line of made-up code or maths this often, and a scrap of itself, as wrapped text has. */
const CODE_CHANCE = 0.1;
const SCRAP_CHANCE = 0.1;
const COMMAND_CHANCE = 0.15;
const ASIDE_CHANCE = 0.025;
const INTERJECTION = { chance: 0.025, first: 0.35 };
const TEXTED_CHANCE = 0.6;
/** A line's last few words are a short reply this often, which then has this factor on its habits this often. */
const REPLY = { chance: 0.12, spoilt: 0.5, habits: 10 };
const JOINERS = [
  " ",
  " ",
  " ",
  " = ",
  " = ",
  ", ",
  ", ",
  "(",
  "(",
  ") ",
  ": ",
  "; ",
  " { ",
  " } ",
  "[",
  "] ",
  " + ",
  " < ",
  " * ",
  " --",
  ".",
  ' "',
  '" ',
];
/** A line also gives a query of up to three of its words this often, which is then made wrong, or opened by a letter, this often. */
const QUERY = { chance: 0.12, spoilt: 0.4, words: 3, lettered: 0.06 };
/** How many lines a real misspelling of weight 1 is put into. */
const LINES_PER_TYPO = 3;
/** Edited sentences seldom open with a word that is hard to spell, where notes and subjects often do. */
const OPENER_CHANCE = 0.15;

const draw = <T>(lottery: Lottery<T>, random: Random): T => lottery.draw(random) as T;

/** Clean text has its writers' own "dont" and "thx", which are no examples of what to keep. */
function openLine(text: string, entries: Entries): Line {
  const line = new Line(text);
  for (const at of line.free()) {
    const { key } = line.tokens[at];
    const entry = entries.get(key);
    const usual = entry && usualArc(entry);
    if (!usual || line.isNamed(at) || isTerm(key, entry)) continue;
    const isUnlisted = entry.facts[Fact.Listing] === Listing.None && key.length > 2;
    if (
      isUnlisted ||
      usual.target.replace(/[' ]/g, "") === key ||
      (usual.target.includes(" ") && !key.includes("'"))
    )
      line.doubt(at);
  }
  return line;
}

function queryIn(text: string, random: Random, most = QUERY.words): string {
  const words = text.split(" ").filter((word) => /^\p{L}[\p{L}\d']*$/u.test(word) && word.length !== 2);
  const first = random.below(words.length);
  return words.slice(first, first + 1 + random.below(most)).join(" ");
}

/** A line's words, with terms and short forms among them, between operators. */
function codeFrom(text: string, noise: Noise, random: Random): string {
  const words = queryIn(text, random, 6).toLowerCase().split(" ");
  const names = words.map(
    (word) =>
      [word, word, word, noise.term(word), noise.term(word), noise.variable(), `${random.below(100)}`][
        random.below(7)
      ] ?? word,
  );
  const code = names.map((name) => name + JOINERS[random.below(JOINERS.length)]).join("");
  if (random.fraction() < COMMAND_CHANCE) return `$ ${names.join(" ")}`;
  return [...code].some((unit) => OPERATORS.includes(unit)) ? code : `(${code})`;
}

/** Shorthand that is sure whatever follows it, before odd words or brackets. */
function asideOn(text: string, forms: Forms, noise: Noise, random: Random): Line {
  const [form, meant] = forms.unmistakable.draw(random) ?? [];
  const term = noise.term("") ?? "";
  const name = term && inCase(term, LetterCase.Title);
  const rests = [
    term,
    name,
    `${term}_${random.below(1000)}`,
    `${name}, ${queryIn(text, random, 6)}`,
    `(${queryIn(text, random)})`,
    `("${queryIn(text, random)}") ${queryIn(text, random)}`,
  ];
  const line = new Line(`${meant ?? ""} ${rests[random.below(rests.length)]}`);
  if (form && meant && line.phraseAt(0, meant.split(" ").length)) line.miswrite(0, meant, form);
  return line;
}

/** A few words of a line, with an acronym thrown in before or after them. */
function interjected(text: string, forms: Forms, random: Random): Line {
  const [form = "", meant = ""] = forms.interjections.draw(random) ?? [];
  const words = queryIn(text, random, 12);
  const isFirst = random.fraction() < INTERJECTION.first;
  const line = new Line(isFirst ? `${meant} ${words}` : `${words} ${meant}`);
  const length = meant.split(" ").length;
  const at = isFirst ? 0 : line.tokens.length - length;
  if (form && at >= 0 && line.phraseAt(at, length) === meant) line.miswrite(at, meant, form);
  return line;
}

/** The rest of a line from a word on, as a sentence. */
function openedBy(word: string, text: string): string {
  return inCase(text.slice(text.indexOf(` ${word} `) + 1), LetterCase.Title);
}

/** Each real misspelling, in lines that have its word. */
function withRealTypos(
  lines: readonly string[],
  { entries }: Draft,
  { typos }: Lessons,
  random: Random,
): Line[] {
  const linesWith = new Map<string, string[]>();
  for (const text of lines) {
    for (const { key, case: letterCase } of tokenize(text)) {
      if (letterCase > LetterCase.Title) continue;
      if (!linesWith.has(key)) linesWith.set(key, []);
      linesWith.get(key)?.push(text);
    }
  }
  const pairs = typos.flatMap((list) =>
    list.pairs.flatMap((pair) =>
      new Array<typeof pair>(Math.floor(LINES_PER_TYPO * list.weight * pair.count + random.fraction())).fill(
        pair,
      ),
    ),
  );
  return pairs.flatMap(({ noisy, canonical }) => {
    const texts = linesWith.get(canonical.split(" ")[0]);
    if (!texts) return [];
    const isQuery = random.fraction() < QUERY.chance / 2;
    const text = isQuery ? canonical : texts[random.below(texts.length)];
    const line = openLine(random.fraction() < OPENER_CHANCE ? openedBy(canonical, text) : text, entries);
    const at = line.free().find((place) => line.phraseAt(place, canonical.split(" ").length) === canonical);
    if (at === undefined) return [];
    line.miswrite(at, canonical, noisy);
    return [line];
  });
}

/** Labelled sentences from text and lessons that the draft has not seen. */
export function makeDrills(
  draft: Draft,
  text: DrillText,
  held: Lessons,
  { seed, backend, language }: TrainingSettings,
): Labelled[] {
  const { entries, channel, settings } = draft;
  const random = new Random(seed);
  const clean = text.clean.map((line) => line.normalize());
  const vocabulary = new Set(clean.flatMap((line) => tokenize(line).map(({ key }) => key)));
  const plain = [...vocabulary].filter((word) => word.length > 2 && isTarget(entries.get(word)));
  const slips = slipsOf(plain, { channel, letters: settings.letters, backend }, random);
  const forms = new Forms(entries, language);
  const noise = new Noise(draft, forms, slips, text.rare, language, held, random);

  const drills: Labelled[] = [];
  const add = (line: Line, tidy = 0.6): void => {
    drills.push(line.toLabelled(random.fraction() < tidy ? (same) => same : draw(UNTIDY, random)));
  };
  for (const written of clean) {
    const isScrap = random.fraction() < SCRAP_CHANCE;
    const words = written.split(" ");
    const first = random.below(words.length >> 1);
    const line = openLine(
      isScrap ? words.slice(first, first + 3 + random.below(10)).join(" ") : written,
      entries,
    );
    noise.addImpostors(line);
    if (random.fraction() < TERM_CHANCE) noise.addTerm(line);
    const [spoil, tidy] = draw(WRITERS, random);
    spoil(noise, line, random);
    add(line, tidy);
    if (random.fraction() < CODE_CHANCE) add(new Line(codeFrom(written, noise, random)), 1);
    if (random.fraction() < ASIDE_CHANCE) add(asideOn(written, forms, noise, random), 0.8);
    if (random.fraction() < INTERJECTION.chance) add(interjected(written, forms, random));
    // Such a writer's messages are short, and often open with two letters.
    const spoken = words.findIndex((_, at) =>
      [0, 1].every((next) => forms.letterFor.has(words[at + next]?.toLowerCase())),
    );
    if (spoken >= 0 && random.fraction() < TEXTED_CHANCE) {
      const message = openLine(words.slice(spoken, spoken + 3 + random.below(5)).join(" "), entries);
      noise.text(message);
      add(message, 0.15);
    }
    if (random.fraction() < REPLY.chance) {
      const reply = openLine(inCase(words.slice(-2 - random.below(3)).join(" "), LetterCase.Title), entries);
      if (random.fraction() < REPLY.spoilt) noise.chat(reply, REPLY.habits);
      add(reply);
    }
    if (random.fraction() >= QUERY.chance) continue;
    const query = openLine(queryIn(written, random), entries);
    noise.addImpostors(query);
    if (random.fraction() < TERM_CHANCE) noise.addTerm(query);
    if (random.fraction() < QUERY.spoilt) draw(QUERY_SPOILS, random)(noise, query, random);
    add(query);
    const letter = random.fraction() < QUERY.lettered && forms.impostors.letters.draw(random);
    const topic = letter && noise.topicOf(written);
    if (topic) add(new Line(`${letter} ${topic}`));
  }
  for (const line of withRealTypos(clean, draft, held, random)) {
    if (random.fraction() < 0.4) careless(noise, line, random);
    add(line);
  }
  for (const line of text.noisy.map((each) => each.normalize()))
    if (isForeign(line, entries)) drills.push(...foreignDrills(line, entries, forms, language, random));
  return drills;
}
