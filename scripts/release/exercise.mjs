// Uses an installed package on the system under test, from the folder where it is installed. What it sees goes to a
// file, because Node's standard streams do not work under Wine.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

/** @param {string} file */
const linesOf = (file) => readFileSync(file, "utf8").split("\n");

/** @param {() => void} action */
function thrownBy(action) {
  try {
    action();
  } catch (error) {
    const { name, code, message } = /** @type {import("longhand").LonghandError} */ (error);
    return { name, code, message };
  }
  return "nothing";
}

async function exercise() {
  const { info, loadNormalizer, train } = await import("longhand");
  const { backend, simd, platform, problem } = await info();
  if (backend !== "native") throw new Error(problem);
  const require = createRequire(import.meta.url);
  const [file] = Object.keys(require.cache).filter((path) => path.endsWith(".node"));

  const normalizer = await loadNormalizer({ threads: 3 });
  await train({ corpus: "corpus.txt", words: "words.txt", out: "own.lh", threads: 2 });
  return {
    platform,
    simd,
    file: file.replaceAll("\\", "/").split("/prebuilds/")[1],
    normalized: normalizer.normalize("c u tmrw"),
    batch: await normalizer.analyzeBatch(linesOf("messages.txt")),
    learnt: (await loadNormalizer({ model: "own.lh" })).normalize("please repl this fan belt tmrw"),
    // The public functions check their arguments in JavaScript. This makes C++ throw and unwind.
    error: thrownBy(() => require(file).batchDecoder(1)),
  };
}

const report = await exercise().catch((error) => ({ failure: error.stack }));
writeFileSync("report.json", JSON.stringify(report));
