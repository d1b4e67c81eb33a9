// node scripts/build/word-list.mjs CODE...: writes languages/CODE/words.txt, which that language's recipe reads.
// On Debian it needs: apt-get install hunspell hunspell-es hunspell-pt-br hunspell-id
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { readAllLines } from "../../dist/node/files/read-lines.js";
import { readLanguage } from "../../dist/node/train/read-language.js";
import { readFrequencies } from "../../dist/node/train/references.js";
import { Part, partOfLine } from "../../dist/train/corpus/held-out.js";
import { dataPath } from "../data.mjs";

/**
 * Hunspell's dictionary only says which words of the text and of the frequency list are right. German's is under the
 * GPL, and is not used. `derived` has the endings that a dictionary lacks: diminutives and attached pronouns.
 * Indonesian messages are full of English, so its commonest words are listed too.
 * @type {Record<string, { hunspell?: string, leastShare: number, english?: number, derived?: RegExp }>}
 */
const PLANS = {
  es: {
    hunspell: "es_ES",
    leastShare: 2e-7,
    derived: /(e?c)?it[oa]s?$|ísim[oa]s?$|(?<=[áéíóú].+)(me|te|se|nos|l[aeo]s?){1,2}$/,
  },
  de: { leastShare: 1e-6 },
  pt: { hunspell: "pt_BR", leastShare: 2e-7, derived: /z?inh[oa]s?$|íssim[oa]s?$/ },
  id: { hunspell: "id_ID", leastShare: 0, english: 12_000 },
};
const LEAST_DERIVED = 2e-8;
const WORD = /\p{L}+(?:-\p{L}+)*/gu;
/** Clean text vouches for a word that it has this often, unless it has it far oftener with other accents. */
const VOUCHED = { uses: 3, twinRatio: 10 };
/** A frequency list has common misspellings too, which are this much rarer than their word. */
const SLIP_RATIO = 30;

/** @param {string} word */
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

/**
 * How often each spelling stands in the part of a folder's text that training reads.
 * @param {string} folder
 */
async function countSpellings(folder) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const name of readdirSync(dataPath(folder))) {
    for (const [index, line] of (await readAllLines(dataPath(`${folder}/${name}`))).entries()) {
      if (partOfLine(index) !== Part.Training) continue;
      for (const word of line.normalize().match(WORD) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
    }
  }
  return counts;
}

/** @param {string} dictionary @param {string[]} words */
function spelt(dictionary, words) {
  const env = { ...process.env, LC_ALL: "C.UTF-8" };
  const options = { input: words.join("\n"), env, maxBuffer: 1 << 26 };
  return new Set(
    String(execFileSync("hunspell", ["-i", "utf-8", "-d", dictionary, "-G"], options)).split("\n"),
  );
}

/**
 * The word with one accent put in or taken out.
 * @param {string} word @param {readonly (readonly [string, string])[]} accents
 */
function twinsOf(word, accents) {
  return accents
    .flatMap(([letter, typed]) => [
      [letter, typed],
      [typed, letter],
    ])
    .flatMap(([from, to]) =>
      Array.from(
        word.matchAll(new RegExp(from, "g")),
        ({ index }) => word.slice(0, index) + to + word.slice(index + from.length),
      ),
    );
}

/**
 * The word with one letter dropped or doubled, or with two swapped.
 * @param {string} word
 */
function slipsOf(word) {
  return [...word].flatMap((letter, at) => {
    const [head, tail] = [word.slice(0, at), word.slice(at + 1)];
    return tail ? [head + tail, head + letter + letter + tail, head + tail[0] + letter + tail.slice(1)] : [];
  });
}

/** @param {string} code */
async function wordsOf(code) {
  const { hunspell, leastShare, english = 0, derived } = PLANS[code];
  const { accents = [], capitalNouns } = readLanguage(code).rules;
  const spellings = await countSpellings(`languages/${code}/clean`);
  /** @type {Map<string, number>} */
  const clean = new Map();
  for (const [word, uses] of spellings)
    clean.set(word.toLowerCase(), (clean.get(word.toLowerCase()) ?? 0) + uses);
  const [counts] = readdirSync(dataPath(`languages/${code}/counts`));
  const shares = readFrequencies(dataPath(`languages/${code}/counts/${counts}`));
  const common = [...shares].flatMap(([word, share]) =>
    share >= leastShare && /^\p{L}+$/u.test(word) ? [word] : [],
  );
  const inEnglish = readFrequencies(dataPath("counts/wordfreq-large_en.msgpack.gz"));

  /** @param {string} word */
  const isVouched = (word, least = VOUCHED.uses) => {
    const uses = clean.get(word) ?? 0;
    const rivals = twinsOf(word, accents).map((twin) => clean.get(twin) ?? 0);
    // Only a rare word is doubted: "schon" is as right as "schön".
    const isTwin = Math.max(0, ...rivals) > uses * (uses < VOUCHED.uses ? 1 : VOUCHED.twinRatio);
    return uses >= least && word.length > 2 && !isTwin;
  };
  /** @param {string} word */
  const isForeign = (word) => (inEnglish.get(word) ?? 0) > 3 * (shares.get(word) ?? 0);
  /** @param {string} word */
  const asListed = (word) =>
    spellings.has(word) || (capitalNouns && !isForeign(word)) ? word : capitalised(word);

  const words = [...clean.keys()].filter((word) => isVouched(word) && !isForeign(word));
  if (hunspell) {
    const noisy = [...(await countSpellings(`languages/${code}/noisy`)).keys()].map((word) =>
      word.toLowerCase(),
    );
    const asked = [...new Set([...clean.keys(), ...noisy, ...common])].filter((word) =>
      /^[a-zß-ÿ]+$/.test(word),
    );
    const right = spelt(hunspell, asked);
    const names = spelt(hunspell, asked.filter((word) => !right.has(word)).map(capitalised));
    const derivatives = [...shares.keys()].filter((word) => {
      const stem = derived?.test(word)
        ? word
            .replace(derived, "")
            .normalize("NFD")
            .replace(/\u0301/g, "")
            .normalize()
        : "";
      return (
        stem.length > 2 &&
        !twinsOf(word, accents).some((twin) => right.has(twin)) &&
        ["", "o", "a", "e"].some((vowel) => right.has(stem + vowel)) &&
        (shares.get(word) ?? 0) >= LEAST_DERIVED &&
        !isForeign(word)
      );
    });
    const scowl = new Set(readFileSync(dataPath("words/scowl-50.txt"), "utf8").split("\n"));
    const borrowed = [...inEnglish.keys()]
      .filter((word) => scowl.has(word) && !word.includes("'"))
      .slice(0, english);
    return [
      ...right,
      ...names,
      ...derivatives,
      ...words.filter((word) => !right.has(word)).map(asListed),
      ...borrowed,
    ];
  }
  /** @param {string} word */
  const isSlip = (word) =>
    [...slipsOf(word), ...twinsOf(word, accents)].some(
      (other) => (shares.get(other) ?? 0) > SLIP_RATIO * (shares.get(word) ?? 0),
    );
  // The frequency list writes "ß" as "ss", so it cannot vouch for a word that has those.
  const frequent = common.filter(
    (word) => word.length > 5 && !word.includes("ss") && !isForeign(word) && !isSlip(word),
  );
  const attested = [...clean].flatMap(([word, uses]) => {
    if (word.length === 2) return uses >= 10 * VOUCHED.uses ? [word] : [];
    return isVouched(word, shares.has(word.replaceAll("ß", "ss")) && word.length > 4 ? 1 : VOUCHED.uses)
      ? [word]
      : [];
  });
  return [...attested.map(asListed), ...frequent.filter((word) => isVouched(word, 0))];
}

for (const code of process.argv.slice(2)) {
  const words = [...new Set(await wordsOf(code))].filter(Boolean).sort();
  writeFileSync(new URL(`../../languages/${code}/words.txt`, import.meta.url), `${words.join("\n")}\n`);
  console.log(`${code}: ${words.length} words`);
}
