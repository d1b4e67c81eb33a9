// Prints the addon's C++ sources, so that node-gyp and CMake build the same files.
import { readdirSync } from "node:fs";

const files = readdirSync(new URL("../native", import.meta.url), { recursive: true });
for (const file of files.filter((name) => name.endsWith(".cc")).sort()) {
  console.log(`native/${file.replaceAll("\\", "/")}`);
}
