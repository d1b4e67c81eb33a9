// node bench/drivers/train-stages.mjs RECIPE: trains, and prints each stage's CPU time and peak memory as it ends.
import { train } from "../../dist/index.js";

const SAMPLE_MS = 100;

let stage = { name: "starting", start: process.cpuUsage(), peak: 0 };

/** @param {string} name */
function begin(name) {
  const { user, system } = process.cpuUsage(stage.start);
  const figures = `${((user + system) / 1e6).toFixed(0).padStart(5)} s ${(stage.peak / 2 ** 20).toFixed(0).padStart(6)} MB`;
  console.log(`  ${stage.name.padEnd(24)}${figures}`);
  stage = { name, start: process.cpuUsage(), peak: process.memoryUsage.rss() };
}

setInterval(() => {
  stage.peak = Math.max(stage.peak, process.memoryUsage.rss());
}, SAMPLE_MS).unref();

const { words, pairs, perplexity } = await train({
  recipe: process.argv[2],
  onProgress: (progress) => progress.share === 0 && begin(progress.stage),
});
begin("");
console.log(`  ${words} words, ${pairs} pairs, perplexity ${perplexity?.toFixed(1)}`);
