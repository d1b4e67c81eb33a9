import "../host.js";
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { LonghandError } from "../../errors.js";
import { lexicalSimilarity } from "../../text/similarity.js";
import type { Training } from "../../train/training.js";
import { checkpoints } from "./checkpoints.js";
import type { Job, JobMessage } from "./job.js";

const { kind, settings, caller } = workerData as Job;
const send = (message: JobMessage): void => (parentPort as MessagePort).postMessage(message);
// The caller's listeners are on its own thread.
process.removeAllListeners("warning").on("warning", ({ message }) => send({ type: "warning", message }));

const reporting: Pick<Training, "stage" | "warn"> = {
  stage(stage) {
    let reported = 0;
    send({ type: "progress", progress: { stage, share: 0 } });
    return (share) => {
      if (share < Math.min(1, reported + 0.01)) return;
      reported = share;
      send({ type: "progress", progress: { stage, share } });
    };
  },
  warn: (message) => send({ type: "warning", message }),
};

const training: Training = {
  ...reporting,
  settings,
  keep: checkpoints(settings, reporting),
  measure(pairs) {
    if (!caller) {
      const similarity = lexicalSimilarity(settings.language);
      return pairs.map((pair) => similarity(...pair));
    }
    Atomics.store(caller.answered, 0, 0);
    send({ type: "measure", pairs });
    Atomics.wait(caller.answered, 0, 0);
    return receiveMessageOnPort(caller.port)?.message;
  },
};

try {
  const learn =
    kind === "embed"
      ? (await import("./embed-corpus.js")).embedCorpus
      : (await import("./learn-model.js")).learnModel;
  send({ type: "done", ...(await learn(training, settings)) });
} catch (error) {
  if (!(error instanceof LonghandError)) throw error;
  send({ type: "failed", code: error.code, message: error.message });
}
