// The package's main file finds its parts in a way that no bundler follows. This part stands alone, and package.json
// gives bundlers its ES module, since they warn of the form that Node loads.
// @ts-expect-error Only the main file has types.
import { createScanner as untyped } from "#json-scanner";

export const createScanner: typeof import("jsonc-parser").createScanner = untyped;
