// Fuzzes the server's reader of requests: node fuzz/requests.mjs [SECONDS] [SEED]
// A body is refused as the client's fault, or gets edits whose offsets slice its texts in the unit that it asked for.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { LonghandError, loadNormalizer } from "../dist/index.js";
import { encodeSections } from "../dist/model/model-file.js";
import { Routes } from "../dist/node/serve/routes.js";
import { fuzz, mutateText } from "./mutate.mjs";
import { sampleSections } from "./sample-model.mjs";

const SAMPLES = [
  { text: "😀 C u to morrow, IDK. I lost my fne at the café, thnks alot", offsets: "utf8" },
  { texts: ["é u", "", "thnks 😀\nu cx"], offsets: "codepoint", suggestions: 2, minConfidence: 0.1 },
  { text: "cx to morrow u", overrides: { cx: "customer", "to morrow": "soon" }, keep: ["u", "a b"] },
  { text: '<p title="u">c <b>u</b> &amp; thnks</p><code>u</code>', format: "html", skip: ["acronym"] },
  { texts: ["# u\n\n> *thnks* [u](u) `u`\n- u"], format: "markdown", swearing: false, keep: null },
];
const TOKENS = [
  ...'"{}[]:/<>*_`&#|()İé\u0301😀',
  ...["\\n", "\\r", "\\u0000", "\\ud800", '\\"', "null", "true", "u ", "cx", "```", "<div>", '","', '":"'],
];

const routes = new Routes(await loadNormalizer({ model: Buffer.concat(encodeSections(sampleSections())) }));

/** @type {Record<string, (text: string) => (start: number, end: number) => string>} */
const SLICERS = {
  utf16: (text) => (start, end) => text.slice(start, end),
  codepoint(text) {
    const points = [...text];
    return (start, end) => points.slice(start, end).join("");
  },
  utf8(text) {
    const bytes = Buffer.from(text);
    return (start, end) => bytes.toString("utf8", start, end);
  },
};

/** @param {string} input @param {import("../dist/index.js").Analysis} result @param {string} unit */
function check(input, { edits, suggestions = [] }, unit) {
  const slice = SLICERS[unit](input);
  for (const { start, end, original } of [...edits, ...suggestions])
    assert.equal(slice(start, end).toWellFormed(), original.toWellFormed());
}

await fuzz({
  samples: SAMPLES.map((sample) => JSON.stringify(sample)),
  change: (sample, random) => mutateText(sample, random, TOKENS, 200_000),
  async parse(path) {
    const body = readFileSync(path);
    const { status, json } = await routes.replyToBody(body);
    const reply = JSON.parse(json);
    if (status === 400 || status === 413) throw new LonghandError(reply.code, reply.error);
    assert.equal(status, 200);
    const { text, texts, offsets } = JSON.parse(new TextDecoder().decode(body));
    const [inputs, results] = texts ? [texts, reply.results] : [[text], [reply]];
    assert.equal(results.length, inputs.length);
    for (const [at, input] of inputs.entries()) check(input, results[at], offsets ?? "utf16");
  },
});
