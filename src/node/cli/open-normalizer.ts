import {
  type BackendName,
  info,
  loadNormalizer,
  type Normalizer,
  type NormalizerOptions,
} from "../../index.js";
import { warn } from "./print.js";

export type NormalizerFlags = Omit<NormalizerOptions, "keep" | "overrides"> & {
  keep?: string[];
  overrides?: string[];
};

/** Says so if the slow backend is in use without having been asked for. */
export async function noteBackend(chosen: BackendName | undefined, inUse?: BackendName): Promise<void> {
  if (chosen === undefined && (inUse ?? (await info()).backend) === "reference") {
    warn('using the slower reference backend; "longhand info" says why');
  }
}

/** The same for training, which wasm cannot do. */
export async function noteTrainingBackend(chosen: BackendName | undefined): Promise<void> {
  await noteBackend(chosen, (await info()).backend === "native" ? "native" : "reference");
}

export async function openNormalizer({ keep = [], ...options }: NormalizerFlags): Promise<Normalizer> {
  const normalizer = await loadNormalizer({ ...options, keep: keep.map((file) => ({ file })) });
  await noteBackend(options.backend, normalizer.backend);
  return normalizer;
}
