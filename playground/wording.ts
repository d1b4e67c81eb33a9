import { LonghandError } from "../src/errors.js";

/** Rounds down, so that a reading just under the cut-off never seems to reach it. */
export function percent(share: number): string {
  return share < 0.01 ? "<1%" : `${Math.floor(100 * share)}%`;
}

export const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** An error's words, less the library's name for the model. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // Each browser has its own words for this, such as "Error in input stream".
  if (error instanceof LonghandError && error.code === "IO" && error.cause instanceof TypeError)
    return "the connection failed";
  return error.message.replace(/^cannot \w+ the model .*?: |\.$/g, "");
}
