// node scripts/measure/differences.mjs OLD NEW FILE...: lists the edits that differ between two models on text or
// gold, commonest first, each with its count and one of its uses. A model is a path, "builtin" or "small".
import { loadNormalizer } from "../../dist/index.js";
import { readGold } from "../../dist/node/read-gold.js";
import { readTexts } from "../../dist/node/records/read-texts.js";
import { layOut } from "../../dist/text/gold-sentence.js";

const REACH = 40;
const [before, after, ...files] = process.argv.slice(2);
if (files.length === 0) {
  console.error("usage: node scripts/measure/differences.mjs OLD NEW FILE...");
  process.exit(2);
}
const normalizers = await Promise.all([before, after].map((model) => loadNormalizer({ model })));

/** @param {string} file */
async function* textsOf(file) {
  if (file.endsWith(".norm")) yield (await readGold(file)).map(({ input, gaps }) => layOut(input, gaps).text);
  else yield* readTexts([file]);
}

/** @type {Map<string, { count: number, use: string }>} */
const differences = new Map();
for (const file of files) {
  for await (const texts of textsOf(file)) {
    const sides = await Promise.all(normalizers.map((normalizer) => normalizer.analyzeBatch(texts)));
    texts.forEach((text, at) => {
      const [old, next] = sides.map((side) => new Map(side[at].edits.map((edit) => [edit.start, edit])));
      for (const [start, { end, original }] of new Map([...old, ...next])) {
        const forms = [original, ...[old, next].map((edits) => edits.get(start)?.replacement ?? original)];
        if (forms[1] === forms[2]) continue;
        const key = forms.join("\t").toLowerCase();
        const use = text.slice(Math.max(0, start - REACH), end + REACH).replace(/\s/g, " ");
        differences.set(key, { use, count: 1 + (differences.get(key)?.count ?? 0) });
      }
    });
  }
}
console.log("count\tform\told\tnew\tuse");
for (const [key, { count, use }] of [...differences].sort((a, b) => b[1].count - a[1].count))
  console.log(`${count}\t${key}\t${use}`);
