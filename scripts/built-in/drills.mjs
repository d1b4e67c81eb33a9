// The gold is all tweets, in lower case. Drills show the ranker standard text too: most left as it is,
// and some with a word put into shorthand, so that a tidy sentence is no reason to miss one.

import "../../dist/node/host.js";
import { Evidence, Fact, fromCountByte, Listing } from "../../dist/model/facts.js";
import { readTexts } from "../../dist/node/records/read-texts.js";
import { Random } from "../../dist/random.js";
import { ENGLISH, soundsOf } from "../../dist/text/language.js";
import { isWordLike } from "../../dist/text/token.js";
import { tokenize } from "../../dist/text/tokenizer.js";
import { countLabels } from "../../dist/train/labels.js";
import { priorOf } from "../../dist/train/mining/prior.js";

const LINE_CHANCE = 0.006;
/** Each letter that sounds like a word gets this many lines more of itself, and of the word. */
const SOUND_LINES = 120;
/** About this many lines more get one slip of the fingers. */
const TYPO_LINES = 700;
const NOISY_LINES = 0.25;
const WEIGHT = 0.5;
/** A mined pair is drilled if the labels agree, or if it is this likely and they are silent. */
const SURE_PRIOR = 2;
/** So is a digit's reading, if this percentage of its contexts call for it. */
const LEAST_DIGIT_SHARE = 8;

/** For each standard word, its noisy forms and how often the noisy text has each in that sense. */
function formsByTarget(entries, gold) {
  const labels = countLabels(gold);
  const forms = new Map();
  for (const [source, { facts, arcs }] of entries) {
    for (const arc of source.includes(" ") ? [] : arcs) {
      const labelled = labels.get(source);
      const agreed = (labelled?.get(arc.target) ?? 0) >= 2 || isDigitReading(source, arc);
      if (!agreed && (labelled || priorOf(arc) < SURE_PRIOR)) continue;
      const uses = (fromCountByte(facts[Fact.Count]) * Math.max(arc.evidence[Evidence.Share], 10)) / 100;
      forms.set(arc.target, [...(forms.get(arc.target) ?? []), { source, weight: Math.sqrt(uses) }]);
    }
  }
  return forms;
}

const isDigitReading = (source, { evidence }) =>
  /^\d$/.test(source) && evidence[Evidence.Share] >= LEAST_DIGIT_SHARE;

/** Letters that stand for the word that they sound like, which only the context can tell. */
function soundPairs(entries) {
  return soundsOf(ENGLISH).filter(
    ([word, sound]) =>
      /^[a-z]$/.test(sound) && entries.get(sound)?.arcs.some(({ target }) => target === word),
  );
}

/** A letter dropped, doubled or swapped with the next, or one vowel for another, anywhere but at the ends. */
function mistype(word, random) {
  const at = 1 + random.below(word.length - 3);
  const [head, letter, tail] = [word.slice(0, at), word[at], word.slice(at + 1)];
  const vowel = ENGLISH.vowels[random.below(ENGLISH.vowels.length)];
  const slips = [
    head + tail,
    head + letter + letter + tail,
    head + tail[0] + letter + tail.slice(1),
    ENGLISH.vowels.includes(letter) ? head + vowel + tail : head + tail,
  ];
  return slips[random.below(slips.length)];
}

/** Forms for `drill`: a typo of each of the line's longer listed words, unless that is a word too. */
function typosOf(line, entries, random) {
  const isListed = (word) => entries.get(word)?.facts[Fact.Listing] === Listing.Word;
  const words = (line.match(/\b[a-z]{6,}\b/g) ?? []).filter(isListed);
  const typos = words.map((word) => [word, [{ source: mistype(word, random), weight: 1 }]]);
  return new Map(typos.filter(([, [{ source }]]) => !isListed(source)));
}

function draw(items, random) {
  let lot = random.fraction() * items.reduce((sum, { weight }) => sum + weight, 0);
  return items.find(({ weight }) => {
    lot -= weight;
    return lot < 0;
  });
}

function drill(line, forms, chance, random) {
  const tokens = tokenize(line);
  const slips = tokens.flatMap((token, at) =>
    isWordLike(token) ? (forms.get(token.key) ?? []).map((form) => ({ ...form, at })) : [],
  );
  const slip = random.fraction() < chance ? draw(slips, random) : undefined;
  const text = slip
    ? line.slice(0, tokens[slip.at].start) + slip.source + line.slice(tokens[slip.at].end)
    : line;
  const written = tokenize(text);
  if (written.length !== tokens.length) return [];
  const labels = tokens.flatMap((token, first) =>
    isWordLike(token) ? [{ first, end: first + 1, source: written[first].key, target: token.key }] : [],
  );
  return [{ text, labels, weight: WEIGHT }];
}

export async function drillsFrom(clean, entries, gold) {
  const forms = formsByTarget(entries, gold);
  const random = new Random(1);
  const lines = [];
  for await (const batch of readTexts([clean])) for (const line of batch) lines.push(line.normalize());
  const drills = lines
    .filter(() => random.fraction() < LINE_CHANCE)
    .flatMap((line) => drill(line, forms, NOISY_LINES, random));
  for (const line of lines.filter(() => random.fraction() < TYPO_LINES / lines.length)) {
    drills.push(...drill(line, typosOf(line, entries, random), 1, random));
  }
  const linesWith = (word) => {
    const pattern = new RegExp(`(^| )${word}\\b`, "i");
    const found = lines.filter((line) => pattern.test(line));
    return found.filter(() => random.fraction() < SOUND_LINES / found.length);
  };
  for (const [word, source] of soundPairs(entries)) {
    const only = new Map([[word, [{ source, weight: 1 }]]]);
    // Typed in a hurry, a line loses its capitals too, and "plan B" must then stand on its context alone.
    drills.push(
      ...linesWith(word).flatMap((line) => drill(line.toLowerCase().replace(/[.!?]$/, ""), only, 1, random)),
    );
    drills.push(...linesWith(source).flatMap((line) => drill(line.toLowerCase(), only, 0, random)));
  }
  // Clean text has typos too, and they are no examples of what to keep.
  const isTypo = (word) =>
    entries.get(word)?.facts[Fact.Listing] === Listing.None &&
    priorOf(entries.get(word).arcs[0]) >= SURE_PRIOR;
  return drills.map(({ labels, ...rest }) => ({
    ...rest,
    labels: labels.filter(({ target }) => !isTypo(target)),
  }));
}
