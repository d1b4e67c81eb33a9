import { type BackendName, selectKernels } from "../../backend.js";
import { LanguageModel } from "../../lm/language-model.js";
import { compose } from "./compose.js";
import { PathSearch } from "./path-search.js";
import { Transducer, type TransducerArrays } from "./transducer.js";

export interface Path {
  cost: number;
  /** The lattice's numbers for the path's arcs. */
  arcs: Uint32Array;
}

export interface TransducerKernels {
  composeTransducers(left: TransducerArrays, right: TransducerArrays): TransducerArrays;
  /** `PathSearch.find` on each lattice. `model` is a packed language model. */
  searchLattices(
    lattices: TransducerArrays[],
    count: number,
    model: Uint8Array | undefined,
    weight: number,
  ): Path[][];
}

const reference: TransducerKernels = {
  composeTransducers: (left, right) =>
    compose(Transducer.fromArrays(left), Transducer.fromArrays(right)).toArrays(),
  searchLattices(lattices, count, bytes, weight) {
    const search = new PathSearch();
    const model = bytes && new LanguageModel(bytes);
    return lattices.map((lattice) =>
      Array.from(
        { length: search.find(Transducer.fromArrays(lattice), count, model, weight) },
        (_, path) => ({
          cost: search.cost(path),
          arcs: new Uint32Array(search.length(path)).map((_, position) => search.arc(path, position)),
        }),
      ),
    );
  },
};

export function transducerKernels(backend: BackendName): TransducerKernels {
  return selectKernels(reference, backend);
}
