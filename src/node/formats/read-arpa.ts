import { LonghandError } from "../../errors.js";
import { MAX_ORDER, type Ngrams } from "../../lm/ngrams.js";
import { TrieBuilder } from "../../lm/trie-builder.js";
import { MAX_VOCABULARY, RESERVED_WORDS, SENTENCE_START, UNKNOWN } from "../../model/word-ids.js";
import { fileName, lineError } from "../files/file-errors.js";
import { readLines } from "../files/read-lines.js";
import { parseDecimal, quoted, splitFields } from "./fields.js";

export interface ArpaModel {
  /** By id, starting with RESERVED_WORDS. */
  words: string[];
  ngrams: Ngrams;
}

const MAX_NGRAMS = 100_000_000;
/** Toolkits write notes before `\data\`, but not this many lines of them. */
const MAX_PREAMBLE_LINES = 1000;
/** IRSTLM rounds some log probabilities to just above 0. */
const MAX_LOG_PROBABILITY = 0.001;
const MAX_LOG_BACKOFF = 38;

/** Reads a back-off model in ARPA format, plain or gzipped, as KenLM, IRSTLM and SRILM write it. */
export async function readArpa(path: string): Promise<ArpaModel> {
  const parser = new ArpaParser(path);
  for await (const lines of readLines(path)) for (const line of lines) parser.read(line);
  return parser.finish();
}

/** Takes a file a line at a time. `path` names it in errors. */
export class ArpaParser {
  private part: "preamble" | "counts" | "ngrams" | "end" = "preamble";
  private line = 0;
  private readonly declared: number[] = [];
  private readonly words = [...RESERVED_WORDS];
  private readonly ids = new Map<string, number>();
  private builder = new TrieBuilder(0);
  /** The n-gram being read. Its length is the section's. */
  private ngram = new Uint32Array(0);
  private inSection = 0;
  private rarest = 1;

  constructor(private readonly path: string) {}

  read(line: string): void {
    const fields = splitFields(line);
    this.line++;
    if (fields.length === 0) return;
    if (this.part === "preamble") this.readPreamble(fields[0]);
    else if (this.part === "end") throw this.fail("there is text after \\end\\");
    else if (fields[0].startsWith("\\")) this.readHeading(fields.join(""));
    else if (this.part === "counts") this.readCount(fields.join(" "));
    else this.readNgram(fields);
  }

  finish(): ArpaModel {
    if (this.part === "preamble") throw this.notArpa();
    if (this.part !== "end") throw this.fail("the file is cut short: it has no \\end\\");
    // A closed vocabulary has no <unk>. Ruling unknown words out would force a change on every one of them.
    for (const id of RESERVED_WORDS.keys()) this.builder.add([id], id === SENTENCE_START ? 0 : this.rarest);
    return { words: this.words, ngrams: this.builder.build(this.words.length) };
  }

  private readonly fail = (problem: string, code?: "LIMIT"): LonghandError =>
    lineError(this.path, this.line, problem, code);

  private notArpa(): LonghandError {
    const problem = "is not a language model in ARPA format: it has no \\data\\ line";
    return new LonghandError("FORMAT", `${fileName(this.path)} ${problem}`);
  }

  private readPreamble(field: string): void {
    if (field.toLowerCase() === "\\data\\") this.part = "counts";
    else if (/^[iq]ARPA$/.test(field)) {
      throw this.fail(`${field} is IRSTLM's own format; convert it with compile-lm --text=yes`);
    } else if (this.line > MAX_PREAMBLE_LINES) throw this.notArpa();
  }

  private readCount(text: string): void {
    const order = this.declared.length + 1;
    const [, length, count] = /^ngram (\d+) ?= ?(\d+)$/i.exec(text) ?? [];
    if (Number(length) !== order)
      throw this.fail(`expected "ngram ${order}=COUNT", but found ${quoted(text)}`);
    if (order > MAX_ORDER) throw this.fail(`the order is past the limit of ${MAX_ORDER}`, "LIMIT");
    const limit = order === 1 ? MAX_VOCABULARY - RESERVED_WORDS.length : MAX_NGRAMS;
    if (Number(count) > limit) throw this.fail(`more ${order}-grams than the limit of ${limit}`, "LIMIT");
    this.declared.push(Number(count));
  }

  private readHeading(heading: string): void {
    const { length } = this.ngram;
    if (!this.declared[0]) throw this.fail("the header declares no 1-grams");
    if (length === 0) this.builder = new TrieBuilder(this.declared.length);
    else if (this.inSection < this.declared[length - 1]) {
      throw this.fail(`found ${this.inSection} of the ${this.declared[length - 1]} ${length}-grams declared`);
    }
    const isComplete = this.declared.slice(length).every((count) => count === 0);
    const expected = length === this.declared.length ? "\\end\\" : `\\${length + 1}-grams:`;
    const found = heading.toLowerCase();
    if (found === "\\end\\" && isComplete) this.part = "end";
    else if (found === expected) this.part = "ngrams";
    else throw this.fail(`expected ${expected}, but found ${quoted(heading)}`);
    this.ngram = new Uint32Array(length + 1);
    this.inSection = 0;
  }

  private readNgram(fields: string[]): void {
    const { ngram } = this;
    const { length } = ngram;
    if (++this.inSection > this.declared[length - 1]) {
      throw this.fail(`more than the ${this.declared[length - 1]} ${length}-grams declared`);
    }
    if (fields.length !== length + 1 && fields.length !== length + 2) {
      throw this.fail(`expected a log probability, a ${length}-gram and perhaps a back-off weight`);
    }
    const logProbability = parseDecimal(fields[0], this.fail);
    const logBackoff = fields.length === length + 2 ? parseDecimal(fields[length + 1], this.fail) : 0;
    if (logProbability > MAX_LOG_PROBABILITY) throw this.fail("a log probability cannot be above 0");
    if (logBackoff > MAX_LOG_BACKOFF) throw this.fail("the back-off weight is too large");
    if (length === 1) this.defineWord(fields[1]);
    for (let position = 0; position < length; position++) {
      const id = this.ids.get(fields[position + 1]);
      if (id === undefined) throw this.fail(`${quoted(fields[position + 1])} is not among the 1-grams`);
      ngram[position] = id;
    }
    // <s> is never predicted, and toolkits give it anything from 0 to -99.
    const probability = ngram[length - 1] === SENTENCE_START ? 0 : 10 ** Math.min(0, logProbability);
    if (length === 1 && Math.fround(probability) > 0) this.rarest = Math.min(this.rarest, probability);
    if (!this.builder.add(ngram, probability, 10 ** logBackoff)) {
      throw this.fail(`${quoted(fields.slice(1, length + 1).join(" "))} is listed twice`);
    }
  }

  private defineWord(word: string): void {
    if (this.ids.has(word)) return;
    const reserved = word === "<UNK>" && !this.ids.has("<unk>") ? UNKNOWN : RESERVED_WORDS.indexOf(word);
    this.ids.set(word, reserved >= 0 ? reserved : this.words.push(word) - 1);
  }
}
