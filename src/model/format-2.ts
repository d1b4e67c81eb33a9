import { EVIDENCE, FACTS } from "./facts.js";
import { pack, Unpacker } from "./packed.js";

/** The bytes of a word's facts, and of an arc's evidence, in format 2. Format 1 had fewer facts. */
const WIDTHS = { facts: 12, oldestFacts: 10, evidence: 10 };

function widened(rows: Int8Array, from: number, to: number): Int8Array {
  const wide = new Int8Array(Math.ceil(rows.length / from) * to);
  for (let at = 0, row = 0; at < rows.length; row += to)
    for (let byte = 0; byte < from; byte++) wide[row + byte] = rows[at++];
  return wide;
}

/** A lexicon of format 1 or 2 in today's layout. No glossary and no list of names says anything of its words. */
export function convertLexicon(bytes: Uint8Array): Uint8Array {
  const arrays = new Unpacker(bytes, "lexicon");
  const [textStart, text, slots, facts, arcStart, targets, evidence] = Array.from({ length: 7 }, () =>
    arrays.next(Int8Array),
  );
  const factsPerWord = facts.length / (textStart.length / Uint32Array.BYTES_PER_ELEMENT - 1);
  arrays.check(factsPerWord === WIDTHS.facts || factsPerWord === WIDTHS.oldestFacts);
  return pack([
    ...[textStart, text, slots, widened(facts, factsPerWord, FACTS)],
    ...[arcStart, targets, widened(evidence, WIDTHS.evidence, EVIDENCE), new Uint32Array(0)],
  ]);
}
