import { LonghandError } from "../../errors.js";
import { RESERVED_WORDS, SENTENCE_END, SENTENCE_START, type TokenBlocks } from "../../model/word-ids.js";
import type { Random } from "../../random.js";

/** A rarer word is better served by the row of <unk> than by one that is hardly trained. */
const MIN_COUNT = 5;
/** A word with a share f of the text, above this, is a centre only sqrt(COMMON_SHARE / f) of the time. */
const COMMON_SHARE = 1e-3;
const GOLDEN_SECTION = (Math.sqrt(5) - 1) / 2;

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

function countWords(text: TokenBlocks, vocabularySize: number): Float64Array {
  const counts = new Float64Array(Math.max(vocabularySize, RESERVED_WORDS.length));
  for (const block of text) {
    for (let i = 0; i < block.length; i++) {
      if (block[i] >= counts.length) throw new LonghandError("USAGE", "expected word ids in the vocabulary");
      counts[block[i]]++;
    }
  }
  return counts;
}

/** A text as rows of the network's table, from which examples are drawn. */
export class Examples {
  readonly rows: number;
  /** By word id, up to the last word that has a row. */
  readonly rowOfWord: Uint16Array;
  private readonly text: Uint16Array;
  private readonly keepRates: Float64Array;
  private readonly stride: number;
  private position: number;

  constructor(
    blocks: TokenBlocks,
    vocabularySize: number,
    maxRows: number,
    private readonly random: Random,
  ) {
    const counts = countWords(blocks, vocabularySize);
    const common = [...counts.keys()]
      .filter((word) => word >= RESERVED_WORDS.length && counts[word] >= MIN_COUNT)
      .sort((a, b) => counts[b] - counts[a] || a - b);
    const words = [...RESERVED_WORDS.keys(), ...common].slice(0, maxRows);
    const rowOfWord = new Uint16Array(counts.length);
    for (const [row, word] of words.entries()) rowOfWord[word] = row;
    this.rows = words.length;
    this.rowOfWord = rowOfWord.subarray(0, rowOfWord.findLastIndex((row) => row > 0) + 1);

    const length = counts.reduce((sum, count) => sum + count);
    if (length === counts[SENTENCE_START] + counts[SENTENCE_END])
      throw new LonghandError("DATA", "the text has no words for the context network to learn from");
    this.text = new Uint16Array(length);
    let filled = 0;
    for (const block of blocks)
      for (let i = 0; i < block.length; i++) this.text[filled++] = rowOfWord[block[i]];

    const rowCounts = new Float64Array(this.rows);
    for (const [word, count] of counts.entries()) rowCounts[rowOfWord[word]] += count;
    this.keepRates = rowCounts.map((count) => Math.sqrt((COMMON_SHARE * length) / count));
    this.keepRates[SENTENCE_START] = this.keepRates[SENTENCE_END] = 0;

    // Steps of this length spread each batch over the whole text, and come to every token before any twice.
    this.stride = Math.round(length * GOLDEN_SECTION);
    while (greatestDivisor(length, this.stride) > 1) this.stride++;
    this.position = random.below(length);
  }

  /** Examples end to end. The places beyond a sentence hold its edge marks. */
  draw(count: number, reach: number): Uint16Array {
    const { text } = this;
    const places = 2 * reach + 1;
    const examples = new Uint16Array(count * places);
    for (let centre = reach; centre < examples.length; centre += places) {
      const at = this.nextCentre();
      examples[centre] = text[at];
      for (let away = 1, open = true; away <= reach; away++) {
        open &&= away <= at && text[at - away] !== SENTENCE_END;
        examples[centre - away] = open ? text[at - away] : SENTENCE_START;
      }
      for (let away = 1, open = true; away <= reach; away++) {
        open &&= at + away < text.length && text[at + away] !== SENTENCE_END;
        examples[centre + away] = open ? text[at + away] : SENTENCE_END;
      }
    }
    return examples;
  }

  private nextCentre(): number {
    do {
      this.position += this.stride;
      if (this.position >= this.text.length) this.position -= this.text.length;
    } while (this.random.fraction() >= this.keepRates[this.text[this.position]]);
    return this.position;
  }
}
