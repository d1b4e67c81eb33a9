import type { BackendName } from "../../backend.js";
import { DROP_STEP, type Drops, dropCell, placeOf } from "../../channel/drops.js";
import { channelKernels } from "../../channel/kernels.js";
import { toNats } from "../../model/cost.js";
import type { Random } from "../../random.js";
import { Lotteries } from "./lottery.js";

const TRIES = 24;
/** Under 1, so that slips of the fingers, which lists of misspellings hold few of, come up too. */
const SHARPNESS = 0.75;
const SECOND_EDIT_CHANCE = 0.25;

function edit(word: string, letters: string, random: Random): string {
  const at = random.below(word.length);
  const [head, letter, tail] = [word.slice(0, at), word[at], word.slice(at + 1)];
  // The alphabet has its commonest letters first.
  const other = letters[Math.floor(letters.length * random.fraction() ** 2)];
  const edits = [
    head + tail,
    head + letter + letter + tail,
    head + tail.slice(0, 1) + letter + tail.slice(1),
    head + other + tail,
    head + other + tail,
    head + letter + other + tail,
  ];
  return edits[random.below(edits.length)];
}

/** For each word, some ways to mistype it, weighed by the channel. */
export function slipsOf(
  words: Iterable<string>,
  { channel, letters, backend }: { channel: Uint8Array; letters: string; backend: BackendName },
  random: Random,
): Lotteries<string> {
  const alphabet = letters.replace(/[\d']/g, "");
  const [noisy, canonical]: string[][] = [[], []];
  for (const word of words) {
    for (let tries = 0; tries < TRIES; tries++) {
      let slip = edit(word, alphabet, random);
      if (random.fraction() < SECOND_EDIT_CHANCE) slip = edit(slip, alphabet, random);
      if (slip === word || !/^\p{L}.*\p{L}$/u.test(slip)) continue;
      noisy.push(slip);
      canonical.push(word);
    }
  }
  const slips = new Lotteries<string>();
  channelKernels(backend)
    .channelCosts(channel, noisy, canonical)
    .forEach((cost, index) => {
      slips.add(canonical[index], noisy[index], Math.exp(-SHARPNESS * toNats(cost)));
    });
  return slips;
}

/** A word with letters left out as the table has it. It may come back whole, or empty. */
export function shorten(word: string, drops: Drops, random: Random): string {
  let [short, run] = ["", 0];
  for (let index = 0; index < word.length; index++) {
    const [symbol, before] = [index, index - 1].map((at) => drops.symbolOf(word.charCodeAt(at)));
    const kept = drops.costs[dropCell(drops.symbols, symbol, before, placeOf(index, word.length), run)];
    const isKept = random.fraction() < Math.exp(-toNats(kept * DROP_STEP));
    if (isKept) short += word[index];
    run = isKept ? 0 : run + 1;
  }
  return short;
}
