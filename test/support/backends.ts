import { statSync } from "node:fs";
import { DECODING_BACKENDS, loadBackend } from "../../src/backend.js";
import { CHECKOUT } from "./processes.js";

/** Without a toolchain the module holds an empty string. One that was built and does not load is a failure. */
export const HAS_WASM = (statSync(`${CHECKOUT}wasm/binary.js`, { throwIfNoEntry: false })?.size ?? 0) > 100;

if (HAS_WASM) await loadBackend("wasm");
else console.warn("Skipping the tests of the wasm backend: `npm run build:wasm` has not built it.");

/** The backends that can decode here. Native is the first. */
export const DECODERS = DECODING_BACKENDS.filter((backend) => HAS_WASM || backend !== "wasm");

/** The backend that runs where there is no addon. */
export const FALLBACK = HAS_WASM ? "wasm" : "reference";
