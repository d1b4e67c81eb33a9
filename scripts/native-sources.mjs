// Prints the addon's C++ sources, so that node-gyp and CMake build the same files.
import { readdirSync } from "node:fs";

const files = readdirSync(new URL("../native", import.meta.url), { recursive: true, encoding: "utf8" })
  .map((name) => `native/${name.replaceAll("\\", "/")}`)
  .filter((path) => path.endsWith(".cc") && !path.startsWith("native/binding/wasm/"));
console.log(files.sort().join("\n"));
