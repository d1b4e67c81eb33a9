import type { Normalizer } from "../../normalizer/normalizer.js";
import type { NormalizerOptions } from "../../normalizer/options.js";
import { readKeepList } from "../files/lists.js";
import { loadNormalizer } from "../load-normalizer.js";
import { noteBackend } from "./print.js";

export type NormalizerFlags = Omit<NormalizerOptions, "keep" | "overrides"> & {
  keep?: string[];
  overrides?: string[];
};

export async function openNormalizer({ keep = [], ...options }: NormalizerFlags): Promise<Normalizer> {
  const lists = await Promise.all(keep.map(readKeepList));
  const normalizer = await loadNormalizer({ ...options, keep: lists.flat() });
  noteBackend(options.backend);
  return normalizer;
}
