import { Random } from "../../src/random.js";

const PARTS = [
  ["please", "kindly", "we should", "they will", "you can", "pls"],
  ["check", "replace", "repl", "repair", "inspect", "clean", "order"],
  ["the", "this", "another", "our"],
  ["hydraulic pump", "hyd pump", "front door", "water filter", "customer account", "fan belt", "engine"],
  ["today", "tomorrow", "tmrw", "tonight", "next week", "before the morning"],
];

/** Made-up work orders, with a little shorthand. */
export function workOrders(count: number): string[] {
  const random = new Random(1);
  return Array.from({ length: count }, () =>
    PARTS.map((words) => words[random.below(words.length)]).join(" "),
  );
}
