import { type BackendName, selectKernels } from "../../backend.js";
import { ContextNetwork } from "./context-network.js";
import { trainNetworkRound } from "./trainer.js";

const reference = {
  trainNetworkRound,
  /** For each `before` and `after` in `gaps`, the lift of each candidate. */
  networkLifts(
    bytes: Uint8Array,
    words: Uint32Array,
    gaps: Uint32Array,
    candidates: Uint32Array,
  ): Int32Array {
    const network = new ContextNetwork(bytes);
    const lifts: number[] = [];
    for (let gap = 0; gap + 1 < gaps.length; gap += 2) {
      network.read(words, gaps[gap], gaps[gap + 1]);
      for (const word of candidates) lifts.push(network.lift(word));
    }
    return Int32Array.from(lifts);
  },
};

export function networkKernels(backend: BackendName): typeof reference {
  return selectKernels(reference, backend);
}
