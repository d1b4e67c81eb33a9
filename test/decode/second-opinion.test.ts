import { describe, expect, test } from "vitest";
import { ContextNetwork } from "../../src/lm/network/context-network.js";
import { packNetwork } from "../../src/lm/network/pack-network.js";
import { randomWeights } from "../../src/lm/network/weights.js";
import { toCost, toNats } from "../../src/model/cost.js";
import { Setting } from "../../src/model/settings.js";
import { Random } from "../../src/random.js";
import { SMALL_SHAPE } from "../lm/network/fixtures.js";
import { DECODERS } from "../support/backends.js";
import { decodingOn, draftOf, idsOf, sigmoid } from "./drafts.js";

const draft = draftOf([
  ["r", "are", 1],
  ["u", "you", 5],
  ["idk", "i don't know", 1, "acronym"],
]);
const random = new Random(1);
const weights = randomWeights(SMALL_SHAPE, random);
weights.table = weights.table.map(() => random.fraction() - 0.5);
draft.tables.network = packNetwork(SMALL_SHAPE, Uint16Array.from([...draft.entries].keys()), weights);
draft.settings.values[Setting.Close] = toCost(4);

describe.each(DECODERS)("the %s decoder", (backend) => {
  const { confidence } = decodingOn(backend);

  test("adds half of what the network says, in the sentence as it is best read", () => {
    const network = new ContextNetwork(draft.tables.network as Uint8Array);
    network.read(idsOf(draft, "are you i don't know".split(" ")), 0, 1);
    const [written, meant] = idsOf(draft, ["r", "are"]).map((id) => toNats(network.lift(id)));
    expect(Math.abs(meant - written)).toBeGreaterThan(0.1);
    expect(confidence(draft, "r u idk")).toBeCloseTo(sigmoid(1 + (meant - written) / 2), 4);
  });

  test("asks it of no clear choice and no phrase", () => {
    expect(["u r", "idk r"].map((text) => confidence(draft, text))).toEqual([5, 1].map(sigmoid));
  });
});
