/*
 * One table gives each word a row. The first `inputDim` values of the nearest words' rows, side by side, pass
 * through a layer of ReLU units and a linear layer. The rows of farther words are added to the result, which is
 * the context. A word's lift is the dot product of its row with the context.
 */
export interface NetworkShape {
  /** Rows of the table: the reserved words, then the others by falling frequency. */
  rows: number;
  dim: number;
  inputDim: number;
  hidden: number;
  /** Words on each side that the hidden layer reads. */
  window: number;
  /** Words on each side that are read at all. */
  reach: number;
  /** Past the window, the words of this many first rows are passed over: they say nothing of the topic. */
  commonRows: number;
}

export const DEFAULT_SHAPE: NetworkShape = {
  rows: 60_000,
  dim: 96,
  inputDim: 64,
  hidden: 256,
  window: 4,
  reach: 16,
  commonRows: 100,
};

/** The order in which a pack, and the addon, take a shape. */
const SHAPE_FIELDS = ["rows", "dim", "inputDim", "hidden", "window", "reach", "commonRows"] as const;

export const shapeToArray = (shape: NetworkShape): Uint32Array =>
  Uint32Array.from(SHAPE_FIELDS, (field) => shape[field]);

export function shapeFromArray(values: Uint32Array): NetworkShape {
  const shape = { ...DEFAULT_SHAPE };
  for (const [index, field] of SHAPE_FIELDS.entries()) shape[field] = values[index];
  return shape;
}

export const inputsOf = (shape: NetworkShape): number => 2 * shape.window * shape.inputDim;

/** An example is a row for each place from -reach to reach. */
export const placesOf = (shape: NetworkShape): number => 2 * shape.reach + 1;

/** The place in an example of one of the 2 × window words that the hidden layer reads. */
export const placeOfSlot = ({ reach, window }: NetworkShape, slot: number): number =>
  reach - window + slot + (slot < window ? 0 : 1);

/** The rows of an example's words that lie past the window and count. */
export function farRows({ reach, window, commonRows }: NetworkShape, example: Uint16Array): Uint16Array {
  return example.filter((row, place) => Math.abs(place - reach) > window && row >= commonRows);
}

/** The steps suit SIMD registers, and the limits keep integer sums within 32 bits. */
export function isValidShape({
  rows,
  dim,
  inputDim,
  hidden,
  window,
  reach,
  commonRows,
}: NetworkShape): boolean {
  const within = (value: number, least: number, most: number, step = 1): boolean =>
    value >= least && value <= most && value % step === 0;
  return (
    within(rows, 3, 65_536) &&
    within(dim, 16, 256, 16) &&
    within(inputDim, 16, dim, 16) &&
    within(hidden, 32, 1024, 32) &&
    within(window, 1, 8) &&
    within(reach, window, 32) &&
    within(commonRows, 3, 65_536)
  );
}
