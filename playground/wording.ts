/** Rounds down, so that a reading just under the cut-off never seems to reach it. */
export function percent(share: number): string {
  return share < 0.01 ? "<1%" : `${Math.floor(100 * share)}%`;
}

export const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** An error's own words, less the library's name for a model that came as bytes. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { message } = error.name === "LonghandError" && error.cause instanceof Error ? error.cause : error;
  return message.replace(/\.$/, "");
}
