import { type BackendName, selectKernels } from "../backend.js";
import { LanguageModel } from "./language-model.js";
import { sortRecords } from "./runs/sort-records.js";

export interface LanguageModelKernels {
  /** See runs/sort-records.ts. */
  sortRecords(records: Uint32Array, spare: Uint32Array, width: number, keys: number, threads: number): number;
  /** The cost of each token of a block of sentences under a packed model. */
  scoreTokens(model: Uint8Array, block: Uint32Array): Int32Array;
}

const reference: LanguageModelKernels = {
  sortRecords,
  scoreTokens: (model, block) => new LanguageModel(model).score(block),
};

export function languageModelKernels(backend: BackendName): LanguageModelKernels {
  return selectKernels(reference, backend);
}
