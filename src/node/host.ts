// Importing this file gives the core Node's services and the addon.
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { crc32 } from "node:zlib";
import { nativeProblem, registerAddon } from "../backend.js";
import { registerHost } from "../host.js";
import { ScratchFile } from "./files/scratch-file.js";

const require = createRequire(import.meta.url);

registerAddon(() => {
  const chosen = process.env.LONGHAND_ADDON;
  return chosen
    ? require(chosen)
    : require("node-gyp-build")(fileURLToPath(new URL("../..", import.meta.url)));
});

registerHost({
  cores: availableParallelism,
  poolThreads: () => Number.parseInt(process.env.UV_THREADPOOL_SIZE ?? "4", 10) || 1,
  crc32,
  library: require,
  nextTurn: () => setImmediate(),
  openScratch: () => new ScratchFile(),
});

// Under a limit on address space, the addon must load before Node's threads have taken it all.
nativeProblem();
