// Importing this file gives the core a browser's services and the WebAssembly module. Every import is static,
// since a worker is often bundled as one classic script.
import { crc32 } from "@foxglove/crc";
import binary from "../../wasm/binary.js";
import { registerWasm } from "../backend.js";
import { LonghandError } from "../errors.js";
import { registerHost } from "../host.js";
import { LIBRARIES } from "../libraries.js";
import { compileWasm } from "../wasm.js";

/** A timer would wait 4 ms, or a second in a hidden tab. */
function nextTurn(): Promise<void> {
  if (typeof MessageChannel === "undefined") return new Promise((resolve) => setTimeout(resolve));
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener("message", () => {
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(undefined);
  });
}

registerWasm(() => compileWasm(binary));

registerHost({
  cores: () => 1,
  poolThreads: () => 1,
  crc32,
  library: (name) => LIBRARIES[name],
  nextTurn,
  openScratch() {
    throw new LonghandError("USAGE", "training needs Node.js");
  },
  warn: (message) => console.warn(`longhand: ${message}`),
});
