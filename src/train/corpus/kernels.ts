import { type BackendName, selectKernels } from "../../backend.js";
import type { Alphabet } from "../../text/alphabet.js";
import type { Batch } from "../../text/batch.js";
import { Census } from "./census.js";

export interface CorpusKernels {
  census(alphabet: Alphabet, fixed: Batch, listed: Batch, maxTypes: number): Pick<Census, keyof Census>;
}

const reference: CorpusKernels = {
  census: (_alphabet, fixed, listed, maxTypes) => new Census(fixed, listed, maxTypes),
};

export function corpusKernels(backend: BackendName): CorpusKernels {
  return selectKernels(reference, backend);
}
