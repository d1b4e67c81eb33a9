// node further-workers.mjs [ENTRY_URL]: prints the megabytes that each worker thread after the first adds, when
// each has loaded the built-in model and used it. With no URL the workers do nothing.
import { once } from "node:events";
import { parentPort, Worker, workerData } from "node:worker_threads";

const FURTHER = 3;

async function addWorker() {
  await once(new Worker(new URL(import.meta.url), { workerData: process.argv[2] }), "message");
  return process.memoryUsage.rss();
}

if (parentPort) {
  const normalizer = workerData && (await (await import(workerData)).loadNormalizer());
  // The listener keeps the thread and its normalizer alive.
  parentPort.on("message", () => normalizer.close());
  parentPort.postMessage(normalizer?.normalize("c u tmrw, idk whn exactlly"));
} else {
  const sizes = [];
  while (sizes.length <= FURTHER) sizes.push(await addWorker());
  process.stdout.write(`${(sizes[FURTHER] - sizes[0]) / FURTHER / 1e6}\n`, () => process.exit());
}
