// Checks what an addon needs of a system, and what it shows to one, from llvm-objdump's listings.
import assert from "node:assert/strict";
import { GLIBC, MACOS } from "./targets.mjs";

/** @import { Target } from "./targets.mjs" */
/** @typedef {(...flags: string[]) => string} Dump Gives llvm-objdump's listing of an addon. */

const ENTRY_POINTS = ["napi_register_module_v1", "node_api_module_get_api_version_v1"];
const NODE_API = /^_?(napi|node_api)_/;

/**
 * The first group of each match. There must be some, or else the listing was misread.
 * @param {string} listing
 * @param {RegExp} pattern
 */
function find(listing, pattern) {
  const found = Array.from(listing.matchAll(pattern), (match) => match[1]);
  assert.notDeepEqual(found, [], `nothing matches ${pattern}`);
  return found;
}

/**
 * @param {string[]} names
 * @param {RegExp} pattern
 */
const assertAll = (names, pattern) =>
  assert.deepEqual(
    names.filter((name) => !pattern.test(name)),
    [],
  );

/**
 * @param {Dump} dump
 * @param {Target} target
 */
function linux(dump, { triple }) {
  const headers = dump("--private-headers");
  const libraries = find(headers, /NEEDED +(\S+)/g);
  if (triple.endsWith("musl")) {
    assert.deepEqual(libraries, ["libc.so"]);
  } else {
    assertAll(libraries, /^(lib(c|m|dl|pthread)|ld-linux-[\w-]+)\.so\.\d$/);
    const newer = find(headers, /\bGLIBC_([\d.]+)/g).filter(
      (version) => version.localeCompare(GLIBC, "en", { numeric: true }) > 0,
    );
    assert.deepEqual(newer, []);
  }
  const symbols = dump("--dynamic-syms");
  assert.deepEqual(find(symbols, /^[\da-f]{16} (?!.*\*UND\*).* (\S+)$/gm).sort(), ENTRY_POINTS);
  assert.doesNotMatch(symbols, /GLIBCXX|CXXABI| _Z| _Unwind/);
}

/**
 * @param {Dump} dump
 * @param {Target} target
 */
function darwin(dump, { triple }) {
  const headers = dump("--macho", "--private-headers");
  assert.deepEqual(find(headers, /cmd LC_LOAD_DYLIB\n.*\n +name (\S+)/g), ["/usr/lib/libSystem.B.dylib"]);
  assert.deepEqual(find(headers, /minos (\S+)/g), [MACOS]);
  // Apple's Arm CPUs run only signed code.
  if (triple.startsWith("aarch64")) assert.match(headers, /LC_CODE_SIGNATURE/);
  // The linker lets any name through for the host to supply, so only this shows one that is missing.
  assertAll(find(dump("--macho", "--bind", "--lazy-bind"), /flat-namespace +(\S+)/g), NODE_API);
  const exported = find(dump("--macho", "--exports-trie"), /^0x\w+ +_(\S+)/gm);
  for (const name of ENTRY_POINTS) assert.ok(exported.includes(name), name);
}

/** @param {Dump} dump */
function win32(dump) {
  const headers = dump("--private-headers");
  assertAll(find(headers, /DLL Name: (\S+)/g), /^(KERNEL32|api-ms-win-crt-[\w-]+)\.dll$/);
  assert.deepEqual(find(headers, /^ +\d+ +0x[\da-f]+ +(\w+)$/gm).sort(), ENTRY_POINTS);
}

/**
 * @param {Target} target
 * @param {Dump} dump
 */
export const checkLinkage = (target, dump) => ({ linux, darwin, win32 })[target.os](dump, target);
