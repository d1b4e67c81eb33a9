// Stands in for the reference's lattice module, and keeps each lattice that the decoder hands to it. It is also
// the module hook that puts it in that place.
import * as lattice from "../../dist/decode/lattice.js";

export * from "../../dist/decode/lattice.js";

/** @type {Parameters<typeof lattice.forwardBackward>[]} */
export const recorded = [];

/** @type {typeof lattice.forwardBackward} */
export function forwardBackward(...args) {
  recorded.push(args);
  return lattice.forwardBackward(...args);
}

/** @type {import("node:module").ResolveHook} */
export async function resolve(specifier, context, next) {
  const found = await next(specifier, context);
  const isReplaced = found.url.endsWith("/dist/decode/lattice.js") && context.parentURL !== import.meta.url;
  return isReplaced ? { ...found, url: import.meta.url } : found;
}
