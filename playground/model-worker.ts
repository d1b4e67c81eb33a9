import type { Calls, Output, Reply } from "./messages.js";

/** A worker from a blob is held to the page's content security policy. One from a file would not be. */
const SCRIPT = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** One model in a worker of its own, so that a bad file cannot harm the model in use, and closing frees all. */
export class ModelWorker {
  readonly #worker = new Worker(SCRIPT);
  #queue: Promise<unknown> = Promise.resolve();
  #hear: ((reply: Reply) => void) | undefined;
  #ended: Reply | undefined;

  constructor() {
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#hear?.(data);
    this.#worker.onerror = ({ message }) => this.close(message || "the browser would not start a worker");
  }

  /** Once `signal` is aborted, a call that waits is never sent, and one under way rejects when it ends. */
  call<Name extends keyof Calls>(
    name: Name,
    input: Parameters<Calls[Name]>[0],
    signal: AbortSignal,
  ): Promise<Output<Name>> {
    const result = this.#queue.then(async () => {
      signal.throwIfAborted();
      const reply = this.#ended ?? (await this.#send({ name, input }));
      signal.throwIfAborted();
      if ("problem" in reply) throw new Error(reply.problem);
      return reply.output as Output<Name>;
    });
    this.#queue = result.catch(() => undefined);
    return result;
  }

  close(problem = "the model was closed"): void {
    this.#worker.terminate();
    this.#ended = { problem };
    this.#hear?.(this.#ended);
  }

  #send(call: unknown): Promise<Reply> {
    return new Promise((resolve) => {
      this.#hear = resolve;
      this.#worker.postMessage(call);
    });
  }
}
