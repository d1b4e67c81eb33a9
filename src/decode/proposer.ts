import { ALL_KINDS } from "../model/edit-kind.js";
import { ArcFlag, Evidence, Fact, WordFlag } from "../model/facts.js";
import { UNKNOWN } from "../model/word-ids.js";
import { isWordLike, LetterCase, TokenClass } from "../text/token.js";
import { type Guess, Guesser } from "./guesser.js";
import type { Sentence } from "./sentence.js";
import type { Tables } from "./tables.js";

/** One way to rewrite the tokens from `first` up to `end`. */
export interface Option extends Guess {
  first: number;
  end: number;
  /** The id of what those tokens spell, or UNKNOWN. */
  source: number;
  /** The best prior among the source's other arcs, or NO_RIVAL. */
  rival: number;
}

const LONGEST_MERGE = 6;
const NO_RIVAL = -127;

function bestOther(priors: readonly number[], index: number): number {
  return priors.reduce((best, prior, other) => (other === index ? best : Math.max(best, prior)), NO_RIVAL);
}

/** Composes a sentence with the lexicon, and asks the channel about words that it lacks. */
export class Proposer {
  private readonly guesser: Guesser;

  constructor(private readonly tables: Tables) {
    this.guesser = new Guesser(tables);
  }

  /** The options that start at a token. Bit k of `kinds` allows EDIT_KINDS[k]. */
  propose(sentence: Sentence, first: number, kinds = ALL_KINDS): Option[] {
    const { lexicon } = this.tables;
    if (!isWordLike(sentence.tokens[first])) return [];
    const id = sentence.ids[first];
    const options = id === UNKNOWN ? this.guesses(sentence, first) : this.arcs(id, first, first + 1);
    if (lexicon.fact(id, Fact.Flags) & WordFlag.OpensMerge) options.push(...this.merges(sentence, first));
    return options.filter((option) => (kinds >> (option.evidence[Evidence.Kind] & 3)) & 1);
  }

  private arcs(source: number, first: number, end: number): Option[] {
    const { lexicon } = this.tables;
    const [from, to] = [lexicon.firstArc(source), lexicon.firstArc(source + 1)];
    const priors: number[] = [];
    for (let arc = from; arc < to; arc++) priors.push(lexicon.evidence(arc, Evidence.Prior));
    const options: Option[] = [];
    for (let arc = from; arc < to && lexicon.evidence(arc, Evidence.Flags) & ArcFlag.Live; arc++) {
      const rival = bestOther(priors, arc - from);
      options.push({
        first,
        end,
        source,
        rival,
        target: lexicon.target(arc),
        second: UNKNOWN,
        evidence: lexicon.evidenceOf(arc),
      });
    }
    return options;
  }

  /** An unseen word with a capital inside it, or at its head in mid-sentence, is a name. */
  private guesses(sentence: Sentence, first: number): Option[] {
    const token = sentence.tokens[first];
    const titled = token.case === LetterCase.Title && sentence.caseTells() && !sentence.opensSentence(first);
    if (token.class !== TokenClass.Word || token.case === LetterCase.Mixed || titled) return [];
    const guesses = this.guesser.guess(token.key);
    const priors = guesses.map((guess) => guess.evidence[Evidence.Prior]);
    return guesses.map((guess, index) => ({
      ...guess,
      first,
      end: first + 1,
      source: UNKNOWN,
      rival: bestOther(priors, index),
    }));
  }

  /** Only words one space apart are merged, so that no other spacing is lost, and no name ("is Sue"). */
  private merges({ tokens, text }: Sentence, first: number): Option[] {
    const options: Option[] = [];
    let key = tokens[first].key;
    for (let last = first + 1; last < Math.min(tokens.length, first + LONGEST_MERGE); last++) {
      const gap = tokens[last - 1].end;
      if (!isWordLike(tokens[last]) || tokens[last].start !== gap + 1 || text[gap] !== " ") break;
      if (tokens[last].case === LetterCase.Title && tokens[first].case === LetterCase.Lower) break;
      key += ` ${tokens[last].key}`;
      const source = this.tables.lexicon.find(key);
      if (source === UNKNOWN) break;
      options.push(...this.arcs(source, first, last + 1));
    }
    return options;
  }
}
