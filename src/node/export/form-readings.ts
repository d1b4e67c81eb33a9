import { compileLexicon } from "../../decode/fst/compile-lexicon.js";
import type { LabelledTransducer } from "../../decode/fst/transducer.js";
import type { Model } from "../../decode/model.js";
import { type Reading, Readings } from "../../decode/readings.js";
import type { Decoder } from "../../decode/rewrite.js";
import { toCost } from "../../model/cost.js";

/** A form, its readings out of context, best first, and the chance that it is meant as it stands. */
export interface FormReadings {
  form: string;
  readings: Reading[];
  kept: number;
}

/** Nearly every word is a possible slip for some others. Such a reading needs a context to be worth anything. */
const LEAST_CONFIDENCE = 0.02;

/**
 * The ranker needs a sentence, so it is given the form alone, where it knows a name or a term from a slip. But
 * being alone is a context too, so no reading counts for more than it does on average.
 */
function cautiousReadings(decoder: Decoder, average: Readings, form: string): Reading[] {
  const alone = decoder.read(form, { skip: [], minConfidence: undefined }).readings;
  return average
    .of(form)
    .map((reading) => {
      const same = alone.find(
        ({ start, end, target }) => end - start === form.length && target === reading.target,
      );
      return { ...reading, confidence: Math.min(reading.confidence, same?.confidence ?? 0) };
    })
    .sort((a, b) => b.confidence - a.confidence);
}

/** Each form that has readings, commonest first. */
export function readingsByForm({ tables: { lexicon }, packed }: Model, decoder: Decoder): FormReadings[] {
  const average = new Readings(packed);
  const forms: FormReadings[] = [];
  for (let id = 0; id < lexicon.size; id++) {
    if (lexicon.firstArc(id) === lexicon.firstArc(id + 1)) continue;
    const form = lexicon.word(id);
    const readings = cautiousReadings(decoder, average, form).filter(
      ({ confidence }) => confidence >= LEAST_CONFIDENCE,
    );
    const kept = readings.reduce((rest, { confidence }) => rest - confidence, 1);
    if (readings.length > 0) forms.push({ form, readings, kept });
  }
  return forms;
}

/**
 * The last column is what the word usually becomes, which may be itself. Overrides and pairs are read by
 * the names "original" and "replacement", so the table serves as either without its weak candidates.
 */
export function* lexiconTable(forms: readonly FormReadings[]): Iterable<string> {
  yield "original\tcandidate\tconfidence\tkind\treplacement\n";
  for (const { form, readings } of forms) {
    const usual = readings.find(({ confidence }) => confidence >= 0.5)?.target ?? form;
    yield readings
      .map(
        ({ target, confidence, kind }) =>
          `${[form, target, confidence.toFixed(4), kind, usual].join("\t")}\n`,
      )
      .join("");
  }
}

/** A form that may be meant as it stands has an arc to itself, or every path would change it. */
export function transducerOf(forms: readonly FormReadings[]): LabelledTransducer {
  return compileLexicon(
    forms.flatMap(({ form, readings, kept }) =>
      [...readings, ...(kept >= LEAST_CONFIDENCE ? [{ target: form, confidence: kept }] : [])].map(
        ({ target, confidence }) => ({
          from: form.split(" "),
          to: target.split(" "),
          cost: toCost(-Math.log(confidence)),
        }),
      ),
    ),
  );
}
