// The package's main file finds its parts in a way that no bundler follows. This part stands alone.
// @ts-expect-error Only the main file has types.
import { createScanner as untyped } from "jsonc-parser/lib/umd/impl/scanner.js";

export const createScanner: typeof import("jsonc-parser").createScanner = untyped;
