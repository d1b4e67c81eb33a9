import type { Form, Span } from "../candidates/proposer.js";
import { kindIndex, type Reading } from "../candidates/reading.js";
import type { Sentence } from "../candidates/sentence.js";
import { NEVER } from "../model/cost.js";
import { ArcFlag, Evidence } from "../model/facts.js";

/** How much likelier than by chance the bigrams around an option are, in cost units. */
export interface Fit {
  /** The target with the word before it, and with the word after. */
  before: number;
  after: number;
  /** Both together, with the tokens as written, and with an unknown word in their place. */
  kept: number;
  unknown: number;
}

/** One way to rewrite the tokens from `first` up to `end`. Log-odds are against keeping them, in cost units. */
export interface Option {
  first: number;
  end: number;
  form: Form;
  reading: Reading;
  /** -ln P(form | target) by all processes, at the sentence's noise. */
  channel: number;
  /** The log-odds before any context. */
  prior: number;
  /** Whether it is still in the running. Each step drops the hopeless, and sets its numbers only for the rest. */
  live: boolean;
  fit: Fit;
  /** The log-odds after the language model. */
  posterior: number;
  /** ln(how much better the target suits the context than the form does), where the network was asked. */
  network: number | undefined;
  /** The same against an unknown word. */
  networkFit: number;
  /** The log-odds by the ranker, and the part of them that is its trees'. */
  score: number;
  boost: number;
  /** The log-odds against keeping and against every other option there. */
  margin: number;
}

/** The options that start at one token. */
export interface Choice {
  sentence: Sentence;
  first: number;
  options: Option[];
  /** The cost of each noise level and then of another language, by the sentence's other words. */
  levels: number[];
}

export function optionsOf({ first, end, form }: Span): Option[] {
  return form.readings.map((reading) => ({
    first,
    end,
    form,
    reading,
    channel: 0,
    prior: 0,
    live: true,
    fit: { before: 0, after: 0, kept: 0, unknown: 0 },
    posterior: 0,
    network: undefined,
    networkFit: 0,
    score: -NEVER,
    boost: 0,
    margin: -NEVER,
  }));
}

/** The likeliest live option so far, if it beats keeping. Of equals, the first. */
export function leaderOf({ options }: Choice): Option | undefined {
  let leader: Option | undefined;
  for (const option of options)
    if (option.live && option.posterior > (leader?.posterior ?? 0)) leader = option;
  return leader;
}

/** Whether its form mostly stands for it. The trees then see it however ill it suits the context. */
export function isUsual({ reading }: Option): boolean {
  return (reading.evidence[Evidence.Flags] & ArcFlag.Usual) !== 0;
}

export function isAllowed({ reading }: Option, kinds: number): boolean {
  return ((kinds >> kindIndex(reading)) & 1) === 1;
}
