import type { Analysis, Suggestion } from "../../normalizer/edit.js";
import { Random } from "../../random.js";
import { isWordLike } from "../../text/token.js";
import { tokenize } from "../../text/tokenizer.js";
import type { PlacedText } from "../records/read-texts.js";
import { keyOf } from "./word-uses.js";

/**
 * - `unsure`: the model might well be wrong, whether it changes the form or keeps it.
 * - `unknown`: the form is in no word list, and the model has no reading of it.
 * - `sure`: the model has a reading, and is confident for or against it.
 */
export type Doubt = "unsure" | "unknown" | "sure";

/** A doubtful form in its sentence: one line of a file of uses. */
export interface Use extends PlacedText {
  /** Where `text` starts in its line, if that was too long to give whole. */
  offset?: number;
  start: number;
  end: number;
  form: string;
  readings: Suggestion["readings"];
  doubt: Doubt;
}

interface Candidate extends Suggestion {
  place: PlacedText;
  key: string;
  doubt: Doubt;
  weight: number;
}

const SHARES: Record<Doubt, number> = { unsure: 0.75, unknown: 0.15, sure: 0.1 };
/** The model is sure if it gives one answer, keeping included, more than this. */
const SURE = 0.95;
/** No form takes more than this share of a sample, or than a few uses of a small one. */
const MOST_OF_A_FORM = { share: 0.01, uses: 3 };
/** The characters kept on each side of a form. */
const REACH = 500;

/** Collects the doubtful uses of a corpus, and draws from them. */
export class UseSampler {
  private readonly candidates: Candidate[] = [];

  constructor(private readonly isUnknown: (word: string) => boolean) {}

  add(place: PlacedText, { edits, suggestions }: Required<Analysis>): void {
    for (const span of suggestions) {
      const keeping = span.readings.reduce((rest, { confidence }) => rest - confidence, 1);
      const best = Math.max(keeping, span.readings[0].confidence);
      const doubt = best > SURE ? "sure" : "unsure";
      const weight = doubt === "sure" ? 1 : 1 - best;
      this.candidates.push({ ...span, place, key: keyOf(span.original), doubt, weight });
    }
    const read = new Uint8Array(place.text.length);
    for (const { start, end } of [...edits, ...suggestions]) read.fill(1, start, end);
    for (const token of tokenize(place.text)) {
      const { start, end, key } = token;
      if (!isWordLike(token) || read[start] || !this.isUnknown(key)) continue;
      const original = place.text.slice(start, end);
      this.candidates.push({ start, end, original, readings: [], place, key, doubt: "unknown", weight: 1 });
    }
  }

  /** Up to `size` uses that do not overlap, shuffled, so that the first lines of a file are a sample too. */
  draw(size: number, seed: number): Use[] {
    const random = new Random(seed);
    const drawn = new Set<Candidate>();
    const byForm = new Map<string, number>();
    const byPlace = new Map<PlacedText, Candidate[]>();
    const mostOfAForm = Math.max(MOST_OF_A_FORM.uses, Math.floor(MOST_OF_A_FORM.share * size));
    const take = (queue: readonly Candidate[], upTo: number): void => {
      for (const each of queue) {
        if (drawn.size >= Math.min(upTo, size)) return;
        const [count, beside] = [byForm.get(each.key) ?? 0, byPlace.get(each.place) ?? []];
        if (count >= mostOfAForm || beside.some(({ start, end }) => start < each.end && each.start < end))
          continue;
        drawn.add(each);
        byForm.set(each.key, count + 1);
        byPlace.set(each.place, [...beside, each]);
      }
    };
    const queues = Object.entries(SHARES).map(([doubt, share]) => ({
      share,
      queue: inDrawingOrder(
        this.candidates.filter((each) => each.doubt === doubt),
        random,
      ),
    }));
    for (const { queue, share } of queues) take(queue, drawn.size + Math.round(share * size));
    for (const { queue } of queues) take(queue, size);
    return sortedByLot([...drawn], () => random.fraction()).map(toUse);
  }
}

function sortedByLot<Item>(items: readonly Item[], lotOf: (item: Item) => number): Item[] {
  const lots = items.map((item) => ({ item, lot: lotOf(item) }));
  return lots.sort((a, b) => a.lot - b.lot).map(({ item }) => item);
}

/** A weighted draw without replacement, by exponential lots. A form's chance grows as the root of its uses. */
function inDrawingOrder(candidates: readonly Candidate[], random: Random): Candidate[] {
  const counts = new Map<string, number>();
  for (const { key } of candidates) counts.set(key, (counts.get(key) ?? 0) + 1);
  return sortedByLot(
    candidates,
    ({ key, weight }) => (-Math.log(1 - random.fraction()) * Math.sqrt(counts.get(key) ?? 1)) / weight,
  );
}

function toUse({ place: { text, ...place }, start, end, original, readings, doubt }: Candidate): Use {
  const offset = start > REACH ? start - text.slice(start - REACH, start).replace(/^\S*\s*/, "").length : 0;
  const after =
    text.length - end > REACH ? text.slice(end, end + REACH).replace(/\s\S*$/, "") : text.slice(end);
  return {
    ...place,
    ...(offset > 0 && { offset }),
    text: text.slice(offset, end) + after,
    start: start - offset,
    end: end - offset,
    form: original,
    readings,
    doubt,
  };
}
