import type { Passage } from "../candidates/passage.js";
import { targetWords } from "../candidates/reading.js";
import type { Tables } from "../candidates/tables.js";
import type { Option } from "../rank/ranker.js";
import { PathSearch } from "./fst/path-search.js";
import { EPSILON, Transducer } from "./fst/transducer.js";

export interface Path {
  options: Option[];
  cost: number;
}

/** Finds the cheapest sets of options that do not overlap. Keeping a token costs nothing. */
export class BestPaths {
  private readonly lattice = new Transducer();
  private readonly search = new PathSearch();

  constructor(private readonly tables: Tables) {}

  /** State i of the lattice lies before token i. An arc's input label is its option's index. */
  find(
    passage: Passage,
    options: readonly Option[],
    costOf: (option: Option) => number,
    count: number,
  ): Path[] {
    const { lattice, search } = this;
    lattice.clear();
    passage.ids.forEach((id, token) => {
      lattice.addArc(lattice.addState(), { input: EPSILON, output: id, cost: 0, next: token + 1 });
    });
    lattice.setFinal(lattice.addState());
    options.forEach((option, input) => {
      const words = targetWords(this.tables.lexicon, option.reading);
      let state = option.first;
      words.forEach((output, index) => {
        const next = index === words.length - 1 ? option.end : lattice.addState();
        lattice.addArc(
          state,
          index === 0
            ? { input, output, cost: costOf(option), next }
            : { input: EPSILON, output, cost: 0, next },
        );
        state = next;
      });
    });
    const found = search.find(lattice, count);
    return Array.from({ length: found }, (_, path) => {
      const labels = Array.from({ length: search.length(path) }, (_, at) =>
        lattice.input(search.arc(path, at)),
      );
      return {
        options: labels.filter((label) => label !== EPSILON).map((label) => options[label]),
        cost: search.cost(path),
      };
    });
  }
}
