// The entry point for Cloudflare Workers, which may import a compiled module but not compile one from bytes.
// @ts-expect-error Cloudflare's tools import it as a WebAssembly.Module.
import module from "../wasm/longhand.wasm";
import { registerWasm } from "./backend.js";

export * from "./browser.js";

registerWasm(async () => module);
