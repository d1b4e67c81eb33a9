// node first-result.mjs ENTRY_URL|symspell: prints the seconds from this line to a first result, and the peak megabytes.
const start = performance.now();
const text = "c u tmrw, idk whn exactlly";
if (process.argv[2] === "symspell") {
  const { loadSymspell, WORD } = await import("../spellers.mjs");
  text.replace(WORD, await loadSymspell());
} else {
  (await (await import(process.argv[2])).loadNormalizer()).normalize(text);
}
const seconds = (performance.now() - start) / 1000;
// Linux starts `maxRSS` at the parent's, so there the peak is read from /proc.
const { readFileSync } = await import("node:fs");
const status = process.platform === "linux" ? readFileSync("/proc/self/status", "utf8") : "";
const kilobytes = Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS);
console.log(seconds, (kilobytes * 1024) / 1e6);
