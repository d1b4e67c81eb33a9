// The systems for which the release holds an addon. `file` is where node-gyp-build looks for it.

/** @typedef {{ name: string, os: "linux" | "darwin" | "win32", triple: string, cpu: string, file: string }} Target */

// Without evex512, Clang refuses 512-bit vectors even in functions that ask for AVX-512. It adds no instruction
// to the others.
const X64 = "x86_64+evex512";

/** The oldest systems that Node 20 supports, but for macOS on x64, where Node also runs on 10.15. */
export const GLIBC = "2.28";
export const MACOS = "11.0";

/** @type {Target[]} */
export const TARGETS = [
  {
    name: "linux-x64",
    os: "linux",
    triple: `x86_64-linux-gnu.${GLIBC}`,
    cpu: X64,
    file: "linux-x64/node.napi.glibc.node",
  },
  {
    name: "linux-x64-musl",
    os: "linux",
    triple: "x86_64-linux-musl",
    cpu: X64,
    file: "linux-x64/node.napi.musl.node",
  },
  {
    name: "linux-arm64",
    os: "linux",
    triple: `aarch64-linux-gnu.${GLIBC}`,
    cpu: "generic",
    file: "linux-arm64/node.napi.glibc.node",
  },
  {
    name: "darwin-arm64",
    os: "darwin",
    triple: `aarch64-macos.${MACOS}`,
    cpu: "apple_m1",
    file: "darwin-arm64/node.napi.node",
  },
  {
    name: "darwin-x64",
    os: "darwin",
    triple: `x86_64-macos.${MACOS}`,
    cpu: X64,
    file: "darwin-x64/node.napi.node",
  },
  {
    name: "win32-x64",
    os: "win32",
    triple: "x86_64-windows-gnu",
    cpu: X64,
    file: "win32-x64/node.napi.node",
  },
];
