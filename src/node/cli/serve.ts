import { type ServeOptions, serve } from "../../index.js";
import { type NormalizerFlags, openNormalizer } from "./open-normalizer.js";
import { holdingWarnings, printLines } from "./print.js";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

export async function run({ port, host, ...options }: NormalizerFlags & ServeOptions): Promise<void> {
  // A program that starts the server reads its URL from the first line.
  await holdingWarnings(async () => {
    const normalizer = await openNormalizer(options);
    const server = await serve(normalizer, { port, host });
    const stop = async (): Promise<void> => {
      // A second signal ends the process at once.
      for (const name of SIGNALS) process.off(name, stop);
      await server.close();
      normalizer.close();
    };
    for (const name of SIGNALS) process.on(name, stop);
    printLines([`Listening on ${server.url}`], process.stderr);
  });
}
