import type { MessagePort } from "node:worker_threads";
import type { ErrorCode } from "../../errors.js";
import type { Doubts, LearntPair } from "../../train/learnt.js";
import type { Method, Progress, Settings } from "./options.js";

export type { LearntPair };

export interface TrainSummary {
  method: Method;
  /** Words of raw text read. */
  words: number;
  /** How many forms the model usually rewrites; after adapting, how many the domain taught. */
  pairs: number;
  /** The commonest of those. */
  top: LearntPair[];
  /** The new language model's, on sentences held out from it. */
  perplexity?: number;
  /** After adapting: how much of the corpus is in doubt, and how much of that is settled. */
  doubts?: Doubts;
}

export interface EmbedSummary {
  words: number;
  vocabulary: number;
}

/** What the worker thread is started with. */
export interface Job {
  kind: "train" | "embed";
  settings: Settings;
  /** If the caller has its own similarity measure: where its answers arrive, and a flag set when one has. */
  caller: { port: MessagePort; answered: Int32Array } | undefined;
}

export type JobMessage =
  | { type: "progress"; progress: Progress }
  | { type: "warning"; message: string }
  | { type: "measure"; pairs: readonly [string, string][] }
  | { type: "done"; summary: TrainSummary | EmbedSummary; chunks: Uint8Array[] }
  | { type: "failed"; code: ErrorCode; message: string };
