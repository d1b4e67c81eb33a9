import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BACKENDS } from "../../src/backend.js";
import { packChannel, type Rule, UNREACHABLE } from "../../src/channel/channel.js";
import { Edit } from "../../src/channel/edits.js";
import { channelKernels } from "../../src/channel/kernels.js";
import { WORD_END, WORD_START } from "../../src/channel/letters.js";
import { channels, SEEDED, words } from "./fixtures.js";

/** Tries every segmentation. */
function bruteForce(edits: number[], rules: Rule[], noisy: string, canonical: string): number {
  const from = (done: string, written: string, meant: string): number => {
    if (written === "" || meant === "") return written === meant ? 0 : Infinity;
    const after = (writes: number, reads: number, cost: number): number =>
      cost + from(done + written.slice(0, writes), written.slice(writes), meant.slice(reads));
    const ways = rules
      .filter((rule) => rule.noisy + rule.canonical !== "")
      .filter((rule) => written.startsWith(rule.noisy) && meant.startsWith(rule.canonical))
      .map((rule) => after(rule.noisy.length, rule.canonical.length, rule.cost));
    if (written[0] === meant[0]) ways.push(after(1, 1, 0));
    const writes = written[0] > WORD_END;
    const reads = meant[0] > WORD_END;
    const run = done.endsWith(written[0].repeat(2)) || written[1] === written[0] ? Edit.STRETCH : Edit.REPEAT;
    if (writes) ways.push(after(1, 0, edits[done.endsWith(written[0]) ? run : Edit.INSERT]));
    if (reads) ways.push(after(0, 1, edits[written === WORD_END ? Edit.CLIP : Edit.DELETE]));
    if (writes && reads) ways.push(after(1, 1, edits[Edit.SUBSTITUTE]));
    if (writes && reads && written.startsWith(meant[1] + meant[0])) ways.push(after(2, 2, edits[Edit.SWAP]));
    return Math.min(...ways);
  };
  const [written, meant] = [noisy, canonical].map((word) => WORD_START + word + WORD_END);
  return from("", written, meant);
}

describe.each(BACKENDS)("channel costs (%s)", (backend) => {
  const { channelCosts } = channelKernels(backend);
  const channel = packChannel(
    [100, 90, 110, 70, 30, 1, 20],
    [
      { noisy: "f", canonical: "ph", cost: 7 },
      { noisy: `na${WORD_END}`, canonical: ` to${WORD_END}`, cost: 5 },
    ],
  );

  it.each([
    ["phone", "phone", 0],
    ["fone", "phone", 7],
    ["fne", "phone", 7 + 90],
    ["fon", "phone", 7 + 20],
    ["hte", "the", 70],
    ["goooood", "god", 4],
    ["good", "god", 30],
    ["goingna", "going to", 5],
    ["", "ab", 40],
    ["\u0003", "a", 100],
    ["a".repeat(64), "a", 63],
    ["a".repeat(65), "a", UNREACHABLE],
  ])("costs %j for %j at %d", (noisy, canonical, cost) => {
    expect(channelCosts(channel, [noisy], [canonical])[0]).toBe(cost);
  });

  it("is the cheapest of all segmentations", () => {
    const property = fc.property(
      channels,
      words("abж", 0, 4),
      words("abж ", 0, 4),
      (model, noisy, canonical) => {
        const expected = bruteForce(model.editCosts, model.rules, noisy, canonical);
        expect(channelCosts(model.bytes, [noisy], [canonical])[0]).toBe(expected);
      },
    );
    fc.assert(property, SEEDED);
  });

  it("refuses lists of different lengths", () => {
    expect(() => channelCosts(channel, ["a"], [])).toThrow("a canonical word for each noisy word");
  });
});
