// node first-result.mjs ENTRY_URL|symspell: prints the seconds from this line to a first result, and the peak megabytes.
const start = performance.now();
const text = "c u tmrw, idk whn exactlly";
if (process.argv[2] === "symspell") {
  const { loadSymspell, WORD } = await import("../spellers.mjs");
  text.replace(WORD, await loadSymspell());
} else {
  (await (await import(process.argv[2])).loadNormalizer()).normalize(text);
}
console.log((performance.now() - start) / 1000, (process.resourceUsage().maxRSS * 1024) / 1e6);
