import type { BackendName } from "../../backend.js";
import { invalidArgument } from "../../errors.js";
import type { TokenBlocks } from "../../model/word-ids.js";
import type { ReportShare } from "../../progress.js";
import { Random } from "../../random.js";
import { Examples } from "./examples.js";
import { networkKernels } from "./kernels.js";
import { packNetwork } from "./pack-network.js";
import { DEFAULT_SHAPE, isValidShape, type NetworkShape, shapeToArray } from "./shape.js";
import { emptySquares, randomWeights } from "./weights.js";

export type { NetworkShape };

/** About 20 minutes of one core with AVX2, at the default shape. */
export const DEFAULT_EXAMPLES = 60_000_000;

const BATCH_SIZE = 256;
const ROUND_BATCHES = 128;
const TABLE_RATE = 0.15;
const LAYER_RATE = 0.0015;
const WARM_UP_SHARE = 0.01;
const LEAST_RENEWAL = 0.002;
/** Threads update the weights without waiting for each other, so more of them would follow stale gradients. */
const MOST_THREADS = 8;

export interface NetworkOptions {
  vocabularySize: number;
  examples: number;
  threads: number;
  seed: number;
  shape?: Partial<NetworkShape>;
}

/** The rates rise briefly, and then fall in a line to zero. */
function scheduleOf(first: number, count: number, batches: number): Float32Array {
  const schedule = new Float32Array(3 * count);
  for (let batch = first; batch < first + count; batch++) {
    const share = (batch + 0.5) / batches;
    const pace = Math.min(share / WARM_UP_SHARE, 1 - share);
    const renewal = Math.max(LEAST_RENEWAL, 1 / (batch + 1));
    schedule.set([TABLE_RATE * pace, LAYER_RATE * pace, renewal], 3 * (batch - first));
  }
  return schedule;
}

/**
 * Learns to predict a word from both its sides, and returns the pack that ContextNetwork reads.
 * On one thread, the same seed, backend and SIMD level give the same bytes.
 */
export function trainNetwork(
  text: TokenBlocks,
  options: NetworkOptions,
  backend: BackendName,
  report?: ReportShare,
): Uint8Array {
  const asked = { ...DEFAULT_SHAPE, ...options.shape };
  if (!isValidShape(asked)) throw invalidArgument("shape", "sizes in range", JSON.stringify(options.shape));
  if (!(Number.isFinite(options.examples) && options.examples > 0))
    throw invalidArgument("examples", "a positive number", options.examples);
  const kernels = networkKernels(backend);
  const random = new Random(options.seed);
  const examples = new Examples(text, options.vocabularySize, asked.rows, random);
  const shape = { ...asked, rows: examples.rows };
  const weights = randomWeights(shape, random);
  const squares = emptySquares(shape);
  const batches = Math.ceil(options.examples / BATCH_SIZE);
  for (let done = 0; done < batches; done += ROUND_BATCHES) {
    const count = Math.min(ROUND_BATCHES, batches - done);
    kernels.trainNetworkRound({
      shape: shapeToArray(shape),
      weights,
      squares,
      examples: examples.draw(count * BATCH_SIZE, shape.reach),
      batchSize: BATCH_SIZE,
      schedule: scheduleOf(done, count, batches),
      threads: Math.min(options.threads, MOST_THREADS),
    });
    report?.((done + count) / batches);
  }
  return packNetwork(shape, examples.rowOfWord, weights);
}
