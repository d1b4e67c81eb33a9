// Prints the seconds from this line to a first result, and the peak memory in megabytes.
const start = performance.now();
const text = "c u tmrw, idk whn exactlly";
if (process.argv[2] === "longhand")
  (await (await import("../../dist/index.js")).loadNormalizer()).normalize(text);
else (await (await import("../symspell.mjs")).loadSymspell())(text);
console.log((performance.now() - start) / 1000, process.resourceUsage().maxRSS / 1024);
