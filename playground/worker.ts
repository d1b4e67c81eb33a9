import { loadNormalizer } from "../src/browser.js";
import { minMarginOf } from "../src/decode/open-decoder.js";
import { checkHead, HEAD_BYTES } from "../src/model/model-file.js";
import type { Analysis } from "../src/normalizer/edit.js";
import { Normalizer } from "../src/normalizer/normalizer.js";
import { toConfidence } from "../src/rank/margin.js";
import { excerptOf } from "./excerpt.js";
import type { Call, Calls, Question, Reply } from "./messages.js";
import { reasonOf } from "./wording.js";

const READINGS = 3;

let normalizer: Normalizer;
/** Turning through the parts of one long line decodes it once. */
let last: (Question & { analysis: Required<Analysis> }) | undefined;

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

const calls: Calls = {
  async open({ file, domain }) {
    // A film that was picked by mistake is refused before it is read.
    checkHead(await bytesOf(file.slice(0, HEAD_BYTES)), file.size);
    normalizer = await loadNormalizer({ model: await bytesOf(file), domain });
    const { model } = Normalizer.partsOf(normalizer);
    return { backend: normalizer.backend, cutOff: toConfidence(minMarginOf(model, undefined)) };
  },
  analyze({ text, minConfidence, span }) {
    if (last?.text !== text || last.minConfidence !== minConfidence) {
      const analysis = normalizer.analyze(text, { minConfidence, suggestions: READINGS });
      last = { text, minConfidence, analysis };
    }
    return excerptOf(text, last.analysis, span);
  },
  normalize({ text, minConfidence }) {
    const analysis = normalizer.analyze(text, { minConfidence });
    return { text: analysis.text, changes: analysis.edits.length };
  },
};

async function answer(call: Call): Promise<Reply> {
  try {
    return { output: await calls[call.name](call.input as never) };
  } catch (error) {
    return { problem: reasonOf(error) };
  }
}

addEventListener("message", async ({ data }: MessageEvent<Call>) => postMessage(await answer(data)));
