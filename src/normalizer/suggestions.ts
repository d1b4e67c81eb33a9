import type { Decoded } from "../decode/rewrite.js";
import type { CallSettings } from "./call-options.js";
import type { Analysis, Edit, Suggestion } from "./edit.js";
import { allowedRewrites, editOf, rewriteSource, type Source } from "./source.js";
import type { Steps } from "./steps.js";
import { Styler } from "./style.js";

/** A word is in doubt if its best reading is this likely. Nearly every short word has some reading. */
const LEAST_DOUBT = 0.01;
const READINGS_PER_STEP = 4096;

function* eachInSteps<Item>(items: readonly Item[], use: (item: Item, index: number) => void): Steps<void> {
  for (let index = 0; index < items.length; index++) {
    use(items[index], index);
    if ((index + 1) % READINGS_PER_STEP === 0) yield;
  }
}

/** Adds a reading to its span's suggestion. Readings come in order of their starts. */
function addReading(
  suggestions: Suggestion[],
  { start, end, original, replacement, kind, confidence }: Edit,
): void {
  const reading = { replacement, kind, confidence };
  let at = suggestions.length;
  while (suggestions[at - 1]?.start === start && suggestions[at - 1].end > end) at--;
  const before = suggestions[at - 1];
  if (before?.start !== start || before.end !== end) {
    suggestions.splice(at, 0, { start, end, original, readings: [reading] });
    return;
  }
  const place = before.readings.findLastIndex((other) => other.confidence >= confidence);
  before.readings.splice(place + 1, 0, reading);
}

/** An analysis with suggestions. Each reading passes the tests that an edit does, and is written as one is. */
export function* suggestFor(source: Source, decoded: Decoded, settings: CallSettings): Steps<Analysis> {
  const edits: Edit[] = [];
  const text = yield* rewriteSource(source, decoded.rewrites, settings, edits);
  const { suggestions: most = 0 } = settings;
  const suggestions: Suggestion[] = [];
  if (most === 0) return { text, edits, suggestions };

  const edited = new Set<number>();
  yield* eachInSteps(yield* allowedRewrites(source, decoded.rewrites, settings), ({ start }) =>
    edited.add(start),
  );
  const readings = yield* allowedRewrites(source, decoded.readings, settings);
  const styler = new Styler(source, readings, edited);
  const spans: Suggestion[] = [];
  yield* eachInSteps(readings, (reading, index) => {
    const edit = editOf(source, reading, styler.replacementOf(index));
    if (edit) addReading(spans, edit);
  });
  const made = new Set<number>();
  yield* eachInSteps(edits, ({ start }) => made.add(start));
  yield* eachInSteps(spans, (span) => {
    if (span.readings[0].confidence >= LEAST_DOUBT || made.has(span.start)) suggestions.push(span);
    span.readings.length = Math.min(span.readings.length, most);
  });
  return { text, edits, suggestions };
}
