import type { Decoded } from "../decode/rewrite.js";
import type { CallSettings } from "./call-options.js";
import type { Analysis, Edit, Suggestion } from "./edit.js";
import { allowedRewrites, editOf, rewriteSource, type Source } from "./source.js";
import { STEP_LENGTH, type Steps } from "./steps.js";
import { Styler } from "./style.js";

/** Nearly every short word has some reading less likely than this. */
const LEAST_CONFIDENCE = 0.001;

/** Adds a reading to its span's suggestion. Readings come in order of their starts. */
function addReading(suggestions: Suggestion[], { start, end, original, ...reading }: Edit): void {
  let at = suggestions.length;
  while (suggestions[at - 1]?.start === start && suggestions[at - 1].end > end) at--;
  const before = suggestions[at - 1];
  if (before?.start !== start || before.end !== end) {
    suggestions.splice(at, 0, { start, end, original, readings: [reading] });
    return;
  }
  const place = before.readings.findLastIndex(({ confidence }) => confidence >= reading.confidence);
  before.readings.splice(place + 1, 0, reading);
}

/** An analysis with suggestions. Each reading passes the tests that an edit does, and is written as one is. */
export function* suggestFor(source: Source, decoded: Decoded, settings: CallSettings): Steps<Analysis> {
  const edits: Edit[] = [];
  const text = yield* rewriteSource(source, decoded.rewrites, settings, edits);
  const { suggestions: most = 0, controls } = settings;
  const suggestions: Suggestion[] = [];
  if (most === 0) return { text, edits, suggestions };

  const made = yield* allowedRewrites(source, decoded.rewrites, settings);
  const likely = decoded.readings.filter(({ confidence }) => confidence >= LEAST_CONFIDENCE);
  const readings = yield* allowedRewrites(source, likely, settings);
  const styler = new Styler(
    source.text,
    readings,
    controls.tokenizer,
    new Set(made.map(({ start }) => start)),
  );
  for (const [index, reading] of readings.entries()) {
    const edit = editOf(source, reading, styler.replacementOf(index));
    if (edit) addReading(suggestions, edit);
    if ((index + 1) % STEP_LENGTH === 0) yield;
  }
  for (const suggestion of suggestions) suggestion.readings.splice(most);
  return { text, edits, suggestions };
}
