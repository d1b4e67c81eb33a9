import { setImmediate } from "node:timers/promises";
import { MessageChannel, type ResourceLimits, Worker } from "node:worker_threads";
import { invalidArgument, LonghandError } from "../../errors.js";
import type { Similarity } from "../../text/similarity.js";
import { DEFAULT_MEMORY, planMemory } from "../../train/memory.js";
import { listFiles } from "../files/list-files.js";
import { checkWritable, writeAtomically } from "../files/write-atomically.js";
import { packageFile } from "../package-files.js";
import type { EmbedSummary, Job, JobMessage, TrainSummary } from "./job.js";
import {
  type EmbedOptions,
  embedSettings,
  filesOf,
  type Settings,
  type TrainOptions,
  trainSettings,
} from "./options.js";

// Named from the package's root, since a worker cannot load this folder's TypeScript source.
const WORKER = "dist/node/train/worker.js";
/** The young generation is sized for speed. */
const HEAP_MB = { young: 192, unplanned: 6144 };
const PAIRS_PER_TURN = 5000;

/**
 * The plan's limit holds only for a caller who asked for less memory than usual, and only in learning from text: the
 * plan does not know the size of a model, or of a table, that is given.
 */
function heapLimits(settings: Settings): ResourceLimits {
  const { memory, method, corpus, base, lm, vectors, maxWords, maxNgrams } = settings;
  const isFromText =
    method === "auto" && corpus.length > 0 && (base ?? lm ?? vectors ?? maxWords ?? maxNgrams) === undefined;
  const isPlanned = isFromText && memory < DEFAULT_MEMORY;
  return {
    maxOldGenerationSizeMb: Math.max(planMemory(settings).heapMb, isPlanned ? 0 : HEAP_MB.unplanned),
    maxYoungGenerationSizeMb: HEAP_MB.young,
  };
}

async function measure(similarity: Similarity, pairs: readonly [string, string][]): Promise<number[]> {
  const values: number[] = [];
  for (const [noisy, canonical] of pairs) {
    const value = similarity(noisy, canonical);
    if (!(typeof value === "number" && value >= 0 && value <= 1))
      throw invalidArgument("a similarity", "a number from 0 to 1", value);
    if (values.push(value) % PAIRS_PER_TURN === 0) await setImmediate();
  }
  return values;
}

/** Learns in a worker thread, and writes the file from this one, where signals can clean up after it. */
async function run<Summary>(
  kind: Job["kind"],
  settings: Settings,
  hooks: Pick<TrainOptions, "onProgress" | "signal" | "similarity">,
): Promise<Summary> {
  const { onProgress, signal, similarity } = hooks;
  signal?.throwIfAborted();
  checkWritable(settings.out, listFiles(filesOf(settings)));

  const { port1: answers, port2: port } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(4));
  const job: Job = { kind, settings, caller: similarity && { port, answered } };
  const worker = new Worker(packageFile(WORKER, "train"), {
    workerData: job,
    transferList: similarity ? [port] : [],
    resourceLimits: heapLimits(settings),
    execArgv: [],
  });
  let stop = (): void => {};
  const finished = new Promise<{ summary: unknown; chunks: Uint8Array[] }>((resolve, reject) => {
    const hear = async (message: JobMessage): Promise<void> => {
      if (message.type === "progress") onProgress?.(message.progress);
      else if (message.type === "warning") process.emitWarning(message.message, "LonghandWarning");
      else if (message.type === "done") resolve(message);
      else if (message.type === "failed") reject(new LonghandError(message.code, message.message));
      else {
        answers.postMessage(await measure(similarity as Similarity, message.pairs));
        Atomics.store(answered, 0, 1);
        Atomics.notify(answered, 0);
      }
    };
    worker.on("message", (message) => hear(message).catch(reject));
    worker.on("error", (error: NodeJS.ErrnoException) => {
      reject(
        error.code === "ERR_WORKER_OUT_OF_MEMORY"
          ? new LonghandError("LIMIT", "training ran out of memory; allow it more with --memory")
          : error,
      );
    });
    stop = () => reject(signal?.reason);
    signal?.addEventListener("abort", stop);
  });
  try {
    const { summary, chunks } = await finished;
    await writeAtomically(settings.out, untilAborted(chunks, signal));
    return summary as Summary;
  } finally {
    signal?.removeEventListener("abort", stop);
    answers.close();
    worker.removeAllListeners("message");
    void worker.terminate();
  }
}

function* untilAborted(chunks: readonly Uint8Array[], signal: AbortSignal | undefined): Iterable<Uint8Array> {
  for (const chunk of chunks) {
    yield chunk;
    signal?.throwIfAborted();
  }
}

/** Learns a model and writes it to `out`. If it fails or is aborted, an earlier file there stays whole. */
export async function train(
  options: TrainOptions | (Partial<TrainOptions> & { recipe: string }),
): Promise<TrainSummary> {
  return run("train", trainSettings(options), options);
}

/** Learns word vectors and writes them in word2vec's format: binary if `out` ends in .bin, and else text. */
export async function embed(options: EmbedOptions): Promise<EmbedSummary> {
  return run("embed", embedSettings(options), options);
}
