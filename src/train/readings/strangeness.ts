/** How unlike the listed words a spelling is: its mean cost per letter, in nats, by their letter trigrams. */
export function strangenessAmong(words: Iterable<string>): (word: string) => number {
  const counts = new Map<string, number>();
  const countOf = (gram: string): number => counts.get(gram) ?? 0;
  const trigramsOf = (word: string): string[] =>
    Array.from({ length: word.length + 1 }, (_, at) => `  ${word} `.slice(at, at + 3));
  for (const word of words) {
    for (const trigram of trigramsOf(word)) {
      for (const gram of [trigram, trigram.slice(0, 2)]) counts.set(gram, countOf(gram) + 1);
    }
  }
  const cost = (trigram: string): number =>
    -Math.log((countOf(trigram) + 0.1) / (countOf(trigram.slice(0, 2)) + 10));
  return (word) => trigramsOf(word).reduce((sum, trigram) => sum + cost(trigram), 0) / (word.length + 1);
}
