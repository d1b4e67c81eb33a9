// What a row offers: the model's readings, hints that follow from answers to its relatives, and leaving the word.

/** A weaker guess is not proposed, so that a hasty "accept" does no harm. */
const LEAST_PROPOSED = 0.25;
/** Nor is a reading that the model gave to a smaller share of the uses that it changed. */
const LEAST_SHARE = 0.05;
/** Each has a digit for its key. */
const MOST_READINGS = 9;

function hintsFrom(reading, { original, suffix, nextWords }, inflections) {
  if (suffix === "") return [reading];
  const words = reading.split(" ");
  // One more letter after initials is one more initial.
  const isInitials = words.length > 1 && words.length === original.match(/\p{L}/gu)?.length;
  if (isInitials && nextWords.length > 0) return nextWords.map((next) => `${reading} ${next}`);
  const inflected = inflections[`${words.pop()}+${suffix}`];
  return inflected ? [[...words, inflected].join(" ")] : [];
}

function hintsOf(row, answers, inflections) {
  const examplesOf = (target) => row.suggestions.find((each) => each.target === target)?.examples ?? [];
  return row.relatives.flatMap((relative) =>
    answers
      .of(relative.original)
      .filter((reading) => reading !== relative.original)
      .flatMap((reading) => hintsFrom(reading, relative, inflections))
      .filter((target) => target !== row.original)
      .map((target) => ({ target, like: relative.original, count: 0, examples: examplesOf(target) })),
  );
}

function proposalOf({ original, status, count, kept }, readings) {
  const changed = status === "sometimes" ? count : count - kept.count;
  const applied = readings.filter((reading) => reading.count > LEAST_SHARE * changed);
  const targets = applied.map(({ target }) => target);
  if (status === "sometimes") return [...targets, original];
  if (targets.length > 0) return targets;
  const [first] = readings;
  return [first?.like || first?.confidence >= LEAST_PROPOSED ? first.target : original];
}

/** The `readings` to show, the word itself last, and the `proposal`: the answer that accepting gives. */
export function offerOf(row, answers, inflections) {
  const hints = hintsOf(row, answers, inflections);
  const isApplied = ({ count }) => count > 0;
  const readings = [...row.suggestions.filter(isApplied), ...hints, ...row.suggestions]
    .filter(({ target }, index, all) => all.findIndex((other) => other.target === target) === index)
    .slice(0, MOST_READINGS);
  return {
    readings: [...readings, { ...row.kept, target: row.original }],
    proposal: proposalOf(row, readings),
  };
}
