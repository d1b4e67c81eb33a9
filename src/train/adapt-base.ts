import { LonghandError } from "../core/errors.js";
import type { Draft } from "./draft.js";
import type { Inputs } from "./inputs.js";
import type { Training } from "./job.js";
import type { Learnt } from "./learnt.js";

/**
 * Teaches a base model's draft the shorthand of `settings.corpus`. Arcs made with `addArc` and flagged Fixed
 * keep their prior as their log-odds; `Readings` over `inputs.base.tables` tells what the base would do; a
 * word with an entry and no arcs is never changed. Labels and pruning follow in `learnAuto`.
 */
export async function adaptBase(_draft: Draft, _training: Training, _inputs: Inputs): Promise<Learnt> {
  throw new LonghandError("USAGE", "adapting a base to a corpus is not available yet");
}
