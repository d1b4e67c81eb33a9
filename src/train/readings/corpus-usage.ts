import { type Neighbours, nearestNeighbours } from "../../embeddings/neighbours.js";
import { SENTENCE_END, SENTENCE_START } from "../../model/word-ids.js";
import type { ReportShare } from "../../progress.js";
import { cosineOf, type Study, textOf } from "../context/study.js";
import { forEachSentence } from "../corpus/blocks.js";
import { wordIds } from "./roles.js";
import type { Neighbour } from "./seeds.js";
import { type Sides, type Surroundings, sampleSize, type Term, type Usage } from "./usage.js";

/** A term with the id of its vector. */
type Numbered = Term & { id: number };

/** A corpus too large to hold as text. Its terms are compared by their vectors. */
export class CorpusUsage implements Usage {
  readonly isWholeLanguage = true;
  readonly size: number;
  readonly cleanSize: number;
  readonly words = new Map<string, Numbered>();
  readonly phrases = new Map<string, Numbered>();
  /** Each source's place in `sources`, by id. */
  private readonly places: Int32Array;
  /** For each source, two ids on each side of each sampled use. */
  private readonly samples: number[][];
  private readonly searches: (Neighbours & { each: number })[] = [];

  constructor(
    private readonly study: Study,
    private readonly sources: readonly number[],
  ) {
    const { corpus, phrases } = study;
    [this.size, this.cleanSize] = [corpus.noisyWords, corpus.cleanWords];
    for (const id of wordIds(corpus)) {
      const [key, { noisy, clean, cased, shouted, capitalised }] = [corpus.words[id], corpus.usage[id]];
      const shares = { shouted: shouted / (cased + 1), capitalised: capitalised / (cased + 1), wholeness: 0 };
      this.words.set(key, { id, key, uses: noisy, cleanUses: clean, ...shares });
    }
    phrases.forEach(({ text: key, count: uses, wholeness }, index) => {
      const id = corpus.words.length + index;
      this.phrases.set(key, { id, key, uses, cleanUses: 0, shouted: 0, capitalised: 0, wholeness });
    });
    this.places = new Int32Array(corpus.words.length).fill(-1);
    for (const [place, id] of sources.entries()) this.places[id] = place;
    this.samples = sources.map(() => []);
    const steps = sources.map((id) => sampleSize(corpus.usage[id].noisy) / corpus.usage[id].noisy);
    const due = new Float64Array(sources.length);
    forEachSentence(corpus.noisy, (block, start, end) => {
      const at = (index: number): number => (index < start ? SENTENCE_START : block[Math.min(index, end)]);
      for (let index = start; index < end; index++) {
        const place = this.places[block[index]];
        if (place < 0) continue;
        due[place] += steps[place];
        if (due[place] <= 0) continue;
        due[place]--;
        this.samples[place].push(at(index - 1), at(index - 2), at(index + 1), at(index + 2));
      }
    });
  }

  /** Makes peers of so many of each source's nearest among the targets. */
  addPeers(targets: readonly number[], each: number, report?: ReportShare): void {
    const { vectors, machine } = this.study;
    const [queries, among] = [this.sources, targets].map((ids) => Uint32Array.from(ids));
    this.searches.push({ each, ...nearestNeighbours(vectors, queries, among, each, machine, report) });
  }

  *neighboursOf(sources = this.sources): Iterable<Neighbour> {
    for (const source of sources) {
      const place = this.places[source] ?? -1;
      for (const { each, ids, cosines } of place < 0 ? [] : this.searches)
        for (let at = place * each; at < (place + 1) * each; at++)
          if (cosines[at] > 0) yield { source, target: ids[at], cosine: cosines[at] };
    }
  }

  sidesOf(form: Term): Sides[] {
    const ids = this.samples[this.places[(form as Numbered).id]] ?? [];
    const side = (at: number): string[] =>
      [ids[at], ids[at + 1]]
        .filter((id) => id !== SENTENCE_START && id !== SENTENCE_END)
        .map((id) => this.study.corpus.words[id]);
    return Array.from({ length: ids.length / 4 }, (_, use) => [side(4 * use), side(4 * use + 2)]);
  }

  comparer(): (form: Term) => Surroundings {
    return (form) => {
      const { id } = form as Numbered;
      const peers = Array.from(this.neighboursOf([id]), ({ target, cosine }) => ({
        key: textOf(this.study, target),
        cosine,
      }));
      return {
        peers,
        likenessOf: (terms) => {
          // The commonest of the terms has the best vector.
          const best = terms.reduce((a, b) =>
            b.uses + b.cleanUses > a.uses + a.cleanUses ? b : a,
          ) as Numbered;
          const cosine = cosineOf(this.study, id, best.id);
          return {
            cosine,
            closer: peers.filter((peer) => peer.cosine > cosine + 1e-4).length,
            fit: 0,
            backFit: 0,
          };
        },
      };
    };
  }
}
