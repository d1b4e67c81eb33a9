import { targetText } from "../../candidates/reading.js";
import type { PackedTables } from "../../candidates/tables.js";
import { FIELDS, Field, ROW_FIELDS } from "../../decode/batch-decoder.js";
import { decodeKernels } from "../../decode/kernels.js";
import { toNats } from "../../model/cost.js";
import { KIND_INDEX } from "../../model/edit-kind.js";
import { Fact, Listing, SCORE_PER_NAT } from "../../model/facts.js";
import { Lexicon } from "../../model/lexicon.js";
import { Feature } from "../../rank/features.js";
import { openTrees } from "../../rank/tree-ranker.js";
import { ALPHABET } from "../../text/alphabet.js";
import { toBatch } from "../../text/batch.js";
import type { Machine } from "../context/study.js";
import type { Source } from "./sources.js";

/** The options of one token. They compete with each other and with keeping it, which scores 0. */
export interface Choice {
  options: Int16Array[];
  /** Each option's log-odds before any tree, in nats. */
  scores: number[];
  /** The index of the right option, or -1 if none is. */
  right: number;
  weight: number;
}

/** In nats: the odds that raw text gives a confusion which is often made, and those of one that is plain to see. */
const OVERLOOKED = { mined: -3.5, base: 3 };

/** Whether a word that passed for right is far more likely a common slip of its writer's, such as "loose" for "lose". */
function isOverlooked({ options: [best], right }: Choice): boolean {
  return (
    right < 0 &&
    best[Feature.Kind] === KIND_INDEX.confusion &&
    best[Feature.Mined] >= OVERLOOKED.mined * SCORE_PER_NAT &&
    best[Feature.Base] >= OVERLOOKED.base * SCORE_PER_NAT
  );
}

/** Many compounds may be written either way, so joining two right words is worth less than other changes. */
const COMPOUND_WEIGHT = 0.3;

const isCompound = (lexicon: Lexicon, form = ""): boolean =>
  form.includes(" ") &&
  form.split(" ").every((word) => lexicon.fact(lexicon.find(word), Fact.Listing) === Listing.Word);

/** What the ranker would choose among at each token whose answer is known, and which option is right. */
export function choicesOf(
  tables: PackedTables,
  { sentences, weight, changeWeight = weight, holds }: Source,
  machine: Machine,
): Choice[] {
  const lexicon = new Lexicon(tables.lexicon);
  const trees = openTrees(tables.trees);
  const batch = toBatch(sentences.map(({ text }) => text));
  const rows = decodeKernels(machine.backend).describeOptions(tables, ALPHABET, batch, machine.threads);
  const choices: Choice[] = [];
  for (let at = 0; at < rows.length; ) {
    const [index, start] = [rows[at + Field.Text], rows[at + Field.Start]];
    const { text, labels } = sentences[index];
    const label = labels.find((each) => each.start === start);
    const choice: Choice = { options: [], scores: [], right: -1, weight };
    for (; rows[at + Field.Text] === index && rows[at + Field.Start] === start; at += ROW_FIELDS) {
      const features = Int16Array.from(rows.subarray(at + FIELDS, at + ROW_FIELDS));
      const reading = { target: rows[at + Field.Target], second: rows[at + Field.Second] };
      if (
        label?.end === rows[at + Field.End] &&
        label.target === targetText(lexicon, reading, text.slice(start))
      )
        choice.right = choice.options.length;
      choice.options.push(features);
      choice.scores.push(toNats(rows[at + Field.Margin] + (trees?.sum(features) ?? 0)));
    }
    if (choice.right >= 0)
      choice.weight = changeWeight * (isCompound(lexicon, label?.source) ? COMPOUND_WEIGHT : 1);
    const isKnown = labels.some((each) => each.start <= start && start < each.end);
    if (isKnown && !(holds === "gold" && isOverlooked(choice))) choices.push(choice);
  }
  return choices;
}
