import type { Passage } from "../candidates/passage.js";
import { targetText } from "../candidates/reading.js";
import type { Lexicon } from "../model/lexicon.js";
import { SENTENCE_END, SENTENCE_START } from "../model/word-ids.js";
import type { Option } from "../rank/ranker.js";
import { fold } from "../text/alphabet.js";
import { CLASS_KEYS, isWordLike, TokenClass } from "../text/token.js";
import type { Word } from "./chain.js";
import type { Place } from "./places.js";
import { EntryField, endingOf, type LayerTable, NO_ENTRY } from "./table.js";

const keyOfClass = (type: TokenClass): string => CLASS_KEYS[type - TokenClass.Number];

export const ONE = "1";

/** In phrasing, all codes are one word, and so are all numbers but the one that takes a singular. */
export function contextKey(word: string): string {
  if (word === ONE || !/[0-9]/.test(word)) return word;
  return keyOfClass(word[0] >= "0" && word[0] <= "9" ? TokenClass.Number : TokenClass.Code);
}
/** The word on each side of a note, and between its sentences. */
export const EDGE_KEY = keyOfClass(TokenClass.Stop);

/** Finds the words by which a reading meets its context. */
export class Neighbours {
  constructor(
    private readonly table: LayerTable,
    private readonly lexicon: Lexicon,
  ) {}

  ofEntry(entry: number): Word {
    return {
      id: this.table.field(entry, EntryField.Id),
      entry,
      ending: this.table.field(entry, EntryField.Ending),
    };
  }

  /** The first and last words of an option's reading. */
  endsOf({ reading, form }: Option): [Word, Word] {
    const words = targetText(this.lexicon, reading, form.text).split(" ");
    return [this.ofText(contextKey(words[0])), this.ofText(words[words.length - 1])];
  }

  written({ tokens, text }: Passage, { first, from, to }: Place): Word {
    const token = tokens[first];
    const isClass = !isWordLike(token) && from === token.start && to === token.end;
    const word = fold(text.slice(from, to));
    if (!isClass || word === ONE)
      return this.ofText(contextKey(word.length > 1 && word.endsWith(".") ? word.slice(0, -1) : word));
    // A sign between spaces, such as "//" or ">", parts a note's clauses as a comma does.
    const isPause = token.class === TokenClass.Symbol && text[from - 1] === " " && text[to] === " ";
    return this.ofText(isPause ? keyOfClass(TokenClass.Pause) : token.key);
  }

  /** The last word of a place that the layer leaves to the model, as that most likely reads it. */
  before(passage: Passage, place: Place | undefined, optionsAt: readonly Option[][]): Word {
    if (!place || passage.tokens[place.first].class === TokenClass.Stop) return this.edge(SENTENCE_START);
    return this.likely(passage, place, optionsAt)[1];
  }

  after(passage: Passage, place: Place | undefined, optionsAt: readonly Option[][]): Word {
    return place ? this.likely(passage, place, optionsAt)[0] : this.edge(SENTENCE_END);
  }

  private likely(passage: Passage, place: Place, optionsAt: readonly Option[][]): [Word, Word] {
    const leader = optionsAt[place.first].find(
      ({ live, end, margin }) => live && end === place.end && margin > 0,
    );
    if (leader) return this.endsOf(leader);
    const word = this.written(passage, place);
    return [word, word];
  }

  private edge(id: number): Word {
    return { id, entry: this.table.texts.find(EDGE_KEY), ending: NO_ENTRY };
  }

  private ofText(word: string): Word {
    const { texts } = this.table;
    const ending = endingOf(word);
    return {
      id: this.lexicon.find(word),
      entry: texts.find(word),
      ending: ending ? texts.find(ending) : NO_ENTRY,
    };
  }
}
