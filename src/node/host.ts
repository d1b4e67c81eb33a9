// Importing this file gives the core Node's services, the addon and the WebAssembly module.
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { nativeProblem, registerAddon, registerWasm } from "../backend.js";
import { type Libraries, registerHost } from "../host.js";
import { compileWasm } from "../wasm.js";
import { ScratchFile } from "./files/scratch-file.js";
import { PACKAGE_ROOT, packageFile, requireHere } from "./package-files.js";

let bundled: Libraries | undefined;

/** A bundler follows `import`, but not the `require` that loads a library only when it is needed. */
export async function loadBundledLibraries(): Promise<void> {
  if (PACKAGE_ROOT === undefined) bundled = (await import("../libraries.js")).LIBRARIES;
}

/**
 * To `require`, the Markdown parser gives other files than to `import`. A tool that copies only the imported files,
 * as Next.js does, leaves those out.
 */
function requireLibrary<Name extends keyof Libraries>(name: Name): Libraries[Name] {
  if (name !== "@lezer/markdown") return requireHere()(name);
  return requireHere()(packageFile("dist/libraries.js", "read Markdown")).LIBRARIES[name];
}

registerAddon(() => {
  const chosen = process.env.LONGHAND_ADDON;
  if (chosen) return requireHere()(chosen);
  const root = packageFile(".", "load the addon");
  return requireHere()("node-gyp-build")(root);
});

registerWasm(async () => compileWasm((await import("../../wasm/binary.js")).default));

registerHost({
  cores: availableParallelism,
  poolThreads: () => Number.parseInt(process.env.UV_THREADPOOL_SIZE ?? "4", 10) || 1,
  crc32,
  library: (name) => bundled?.[name] ?? requireLibrary(name),
  nextTurn: () => setImmediate(),
  openScratch: () => new ScratchFile(),
  warn: (message) => process.emitWarning(message, "LonghandWarning"),
});

// Under a limit on address space, the addon must load before Node's threads have taken it all.
nativeProblem();
