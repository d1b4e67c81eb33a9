import type { CandidateEvidence, NoiseRates } from "../decode/evidence.js";
import type { CallOptions } from "./call-options.js";
import type { Edit } from "./edit.js";

export interface ExplainOptions extends Omit<CallOptions, "suggestions"> {
  /** How many sentences to list. The default is 5. */
  best?: number;
}

/**
 * - `chosen`: it was made an edit.
 * - `unsure`: its confidence is under the cut-off.
 * - `displaced`: it passed the cut-off, but another edit took its words.
 * - `unlikely`: it was too far behind to be ranked.
 * - `overruled`: the readings, vocabulary or pack given at load decide its word.
 * - `skipped`, `swearing`: the option of that name forbids it.
 * - `kept`, `overridden`: a keep list or an override has one of its words.
 * - `markup`: a tag or an entity cuts it.
 */
export type Verdict =
  | "chosen"
  | "unsure"
  | "displaced"
  | "unlikely"
  | "overruled"
  | "skipped"
  | "swearing"
  | "kept"
  | "overridden"
  | "markup";

/**
 * - `changed`, `overridden`: the model or an override made an edit that covers it.
 * - `kept`: a keep list has it.
 * - `listed`: a vocabulary or a pack says that it is right.
 * - `spared`: the model never changes it.
 * - `name`: it is unknown and has a capital inside.
 * - `alone`: it has no candidates, or none was chosen.
 */
export type Outcome = "changed" | "overridden" | "kept" | "listed" | "spared" | "name" | "alone";

export interface ExplainedCandidate extends CandidateEvidence {
  chosen: boolean;
  verdict: Verdict;
}

export interface ExplainedToken {
  text: string;
  outcome: Outcome;
  /** Whether its capitals count against changing it. */
  capitalised: boolean;
  /** What its sentence's other words say of the writer. Null without candidates. */
  noise: NoiseRates | null;
  /** Those that start at this word, likeliest first. */
  candidates: ExplainedCandidate[];
}

export interface Explanation {
  /** As in an analysis. A text that fits no language has no tokens and no sentences. */
  language?: string | null;
  /** As `analyze` gives them. */
  text: string;
  edits: Edit[];
  /** The least confidence of an edit. */
  cutOff: number;
  tokens: ExplainedToken[];
  /** Links, handles, hashtags and codes, which the model does not read as words. */
  shielded: string[];
  /**
   * The best readings of the prose, whatever the cut-off, replacements and keep lists, with the rewrites in lower
   * case and each one's cost above the best.
   */
  sentences: { text: string; cost: number }[];
}
