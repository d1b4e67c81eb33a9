import { buildWordTrie, type TrieWord } from "../../channel/build-word-trie.js";
import { Channel, packChannel } from "../../channel/channel.js";
import { EDIT_COUNT } from "../../channel/edits.js";
import { toCost } from "../../model/cost.js";
import type { Lexicon } from "../../model/lexicon.js";
import { pack } from "../../model/packed.js";
import { RAREST_WORD, SHORTEST_MENDED } from "../mender.js";
import { EntryField, EntryFlag } from "../table.js";
import type { LayerContents } from "./contents.js";
import { Entries } from "./entries.js";
import { Forms } from "./forms.js";
import { Pairs } from "./pairs.js";
import { Phrasing } from "./phrasing.js";
import { addTerms } from "./vocabulary.js";

/** However short a vocabulary is, most words of a text are not in it. */
const COMMONEST_WORD = toCost(7);
/** A name is mistyped in ways that ordinary words seldom are, so no edit of one letter costs more. */
const DEAREST_EDIT = toCost(7);
const NOTHING = new Uint8Array(0);
/** A name with a digit is a code, which nothing is mended to. */
const WORD_OR_NAME = /^\p{L}[^0-9]*$/u;

const rarityOfShare = (share: number): number =>
  Math.max(COMMONEST_WORD, Math.min(RAREST_WORD, toCost(-Math.log(share))));

function lenient(channel: Uint8Array): Uint8Array {
  if (channel.length === 0) return packChannel(new Array(EDIT_COUNT).fill(DEAREST_EDIT), []);
  const copy = new Uint8Array(channel);
  const { editCosts } = new Channel(copy);
  for (const [edit, cost] of editCosts.entries()) editCosts[edit] = Math.min(cost, DEAREST_EDIT);
  return copy;
}

/** Builds the layer's table for a model that has this lexicon and channel. `LayerTable` reads it. */
export function packLayer(
  { readings, vocabulary, pack: trade }: LayerContents,
  lexicon: Lexicon,
  channel: Uint8Array,
): Uint8Array {
  const entries = new Entries(lexicon);
  const [forms, pairs] = [new Forms(entries), new Pairs(entries)];
  const own = addTerms(vocabulary, EntryFlag.Own, entries, pairs);
  for (const [form, senses] of readings) {
    const entry = forms.add(form, senses);
    entries.set(
      entry,
      EntryField.Flags,
      (entries.get(entry, EntryField.Flags) & ~EntryFlag.Right) | EntryFlag.Own,
    );
  }
  const listed = [...(trade?.glossary ?? [])].filter(
    ([form]) => !entries.has(entries.find(form), EntryFlag.Own),
  );
  const tradeForms = listed.map(([form, senses]) => forms.add(form, senses));
  const words = trade?.words.filter(([word]) => !forms.has(entries.find(word.toLowerCase()))) ?? [];
  addTerms(words, 0, entries, pairs);
  const phrasing = trade && new Phrasing(trade, entries, pairs);
  const topicCosts = phrasing?.describe() ?? new Int32Array(0);
  for (const [index, entry] of tradeForms.entries()) forms.describe(entry, listed[index][1]);

  let total = 0;
  for (const count of own.values()) total += count;
  const targets: TrieWord[] = [];
  for (let entry = 0; entry < entries.size; entry++) {
    const word = entries.texts[entry];
    const count = own.get(entry);
    const isTrades = phrasing !== undefined && entries.get(entry, EntryField.First) === entry;
    if ((count === undefined && !isTrades) || forms.has(entry)) continue;
    if (word.length < SHORTEST_MENDED - 1 || !WORD_OR_NAME.test(word)) continue;
    const prior = rarityOfShare(count === undefined ? (phrasing?.shareOf(entry) ?? 0) : count / total);
    entries.set(entry, EntryField.Rarity, prior);
    targets.push({ word, id: entry, prior });
  }

  const [senses, [followers, pairCosts]] = [forms.pack(), pairs.pack()];
  const values = Int32Array.of(phrasing?.topicCount ?? 0, toCost(Math.log1p(phrasing?.words ?? 0)));
  const search = targets.length === 0 ? [NOTHING, NOTHING] : [buildWordTrie(targets), lenient(channel)];
  return pack([values, ...entries.pack(), senses, followers, pairCosts, topicCosts, ...search]);
}
