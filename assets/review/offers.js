// What a row offers: the model's readings, hints that follow from answers to its relatives, and leaving the word.

/** A reading that the model gave to a smaller share of a row's uses is not proposed. */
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

/** What the model does now, or else what the user's own answers suggest. So a hasty "accept" adds no guess. */
function proposalOf({ original, status, count }, readings) {
  const applied = readings
    .filter((reading) => reading.count > LEAST_SHARE * count)
    .map(({ target }) => target);
  if (applied.length > 0) return status === "learnt" ? applied : [...applied, original];
  return [readings.find(({ like }) => like)?.target ?? original];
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
