const BINS = 2 ** 16;

/**
 * Rounds values to at most `size` centres. Centres are spread by the cube root of the values' density, which
 * minimises the squared error and, unlike bins of equal population, leaves no wide gaps in the tails.
 */
export function quantize(values: Int32Array, size: number): { centres: Int32Array; codes: Uint8Array } {
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  const binOf = (value: number): number => Math.floor(((value - least) * BINS) / (most - least + 1));
  const histogram = new Float64Array(BINS);
  for (const value of values) histogram[binOf(value)]++;
  const total = histogram.reduce((sum, count) => sum + Math.cbrt(count), 0);

  // Weight alone would join a few far-flung values, so a code also ends once it spans a set width.
  const codeOfBin = new Uint8Array(BINS);
  for (let step = total / size, width = BINS / size, fits = false; !fits; step *= 1.05, width *= 1.05) {
    let code = -1;
    let first = -Infinity;
    let weight = 0;
    histogram.forEach((count, bin) => {
      if (count === 0) return;
      if (weight >= step || bin - first >= width) [code, first, weight] = [code + 1, bin, 0];
      weight += Math.cbrt(count);
      codeOfBin[bin] = code;
    });
    fits = code < size;
  }

  const sums = new Float64Array(size);
  const counts = new Float64Array(size);
  const codes = new Uint8Array(values.length);
  values.forEach((value, index) => {
    codes[index] = codeOfBin[binOf(value)];
    sums[codes[index]] += value;
    counts[codes[index]]++;
  });
  return {
    centres: Int32Array.from(sums, (sum, code) => Math.round(sum / Math.max(1, counts[code]))),
    codes,
  };
}
