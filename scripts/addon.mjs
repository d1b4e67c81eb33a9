// Makes sure that the addon is built, where it can be. It never fails for want of a compiler, because the
// other backends need none. With --prepare, in a checkout, it also compiles the TypeScript and puts the addon
// where `npm pack` takes it from.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync } from "node:fs";

const BUILT = "build/Release/longhand.node";

// An addon for another system can crash the process that loads it, so a child tries.
const loads = () => spawnSync(process.execPath, ["-e", "require('node-gyp-build')('.')"]).status === 0;

function build() {
  // The released package has it under another name, lest a package manager build it on every install.
  if (existsSync("addon.gyp")) copyFileSync("addon.gyp", "binding.gyp");
  // npm puts its own node-gyp on the PATH of scripts.
  const { status } = spawnSync("node-gyp rebuild --loglevel error", {
    env: { JOBS: "max", ...process.env },
    shell: true,
    stdio: ["ignore", "ignore", 2],
  });
  if (status !== 0) console.error("longhand: the addon was not built, so a slower backend will be used.");
}

function prebuild() {
  const folder = `prebuilds/${process.platform}-${process.arch}`;
  const { header } = /** @type {{ header: object }} */ (process.report.getReport());
  const glibc = "glibcVersionRuntime" in header;
  const libc = process.platform === "linux" ? (glibc ? ".glibc" : ".musl") : "";
  mkdirSync(folder, { recursive: true });
  copyFileSync(BUILT, `${folder}/node.napi${libc}.node`);
}

function prepare() {
  const { status } = spawnSync("tsc", { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(1);
  spawnSync(process.execPath, ["scripts/build-wasm.mjs", "--if-possible"], { stdio: ["ignore", 2, 2] });
  if (!loads()) build();
  if (existsSync(BUILT)) prebuild();
}

if (!process.argv.includes("--prepare")) {
  if (!loads()) build();
} else if (existsSync("src")) {
  // `npm rebuild` also prepares an installed package that is a link, as pnpm's are. That has no sources and no tsc.
  prepare();
}
