import type { Rewrite } from "../decode/rewrite.js";
import { STEP_LENGTH, type Steps } from "./steps.js";

/** English swear words with their derived forms. Lists of profanity also hold "dead", "gay" and "stupid". */
const SWEAR_WORD =
  /fuck|bitch|\b(?:(?:bat|bull|dip|horse)?shit(?:e|s|t\w+|head\w*|hole\w*|load\w*|less)?|(?:god)?dam[mn](?:ed|it|n)?|(?:bad|dumb|jack|smart)?(?:ass(?:es|ed)?|arse[sd]?|(?:ass|arse)holes?)|piss\w*|crap(?:s|p\w+)?|(?:bastard|bollock|bugger|cock|cunt|dick|dickhead|tit|twat|wank|wanker)s?|cocksuck\w+|hell|pussy)\b/;

/** The rewrites that write no swear word. */
export function* withoutSwearing(rewrites: readonly Rewrite[]): Steps<Rewrite[]> {
  const polite: Rewrite[] = [];
  for (let index = 0; index < rewrites.length; index++) {
    if (!SWEAR_WORD.test(rewrites[index].target)) polite.push(rewrites[index]);
    if ((index + 1) % STEP_LENGTH === 0) yield;
  }
  return polite;
}
