import { describe, expect, it } from "vitest";
import { Channel } from "../../src/channel/channel.js";
import { learnChannel } from "../../src/channel/learn-channel.js";
import { shareArcs } from "../../src/channel/segmentations.js";
import { toNats } from "../../src/model/cost.js";
import { pairs } from "./fixtures.js";

function learn(...given: Parameters<typeof learnChannel>): (noisy: string, canonical: string) => number {
  const channel = new Channel(learnChannel(...given));
  return (noisy, canonical) => toNats(channel.cost(noisy, canonical));
}

describe("the E step", () => {
  // Two ways from cut 0 to cut 2: 0.5 x 0.2 in two groups, or 0.3 in one.
  const lattice = { cuts: 3, from: [0, 0, 1], to: [1, 2, 2], step: [0, 1, 2] };

  it.each([
    ["sum", 0.4, [0.25, 0.75, 0.25]],
    ["max", 0.3, [0, 1, 0]],
  ] as const)("shares a pair among its segmentations by %s", (segmentation, likelihood, expected) => {
    const shares = new Float64Array(3);
    expect(shareArcs(lattice, Float64Array.of(0.5, 0.3, 0.2), segmentation, shares)).toBeCloseTo(likelihood);
    expect([...shares]).toEqual(expected.map((share) => expect.closeTo(share)));
  });
});

describe.each(["sum", "max"] as const)("learnChannel (%s)", (segmentation) => {
  const PH = pairs("fone>phone, graf>graph, alfa>alpha, fysics>physics, trofy>trophy, sfere>sphere");

  it("estimates a rule as its uses over its smoothed chances", () => {
    // "s" occurs 20 times, each between different letters, and is written "z" in 10: 10 / (20 + 40).
    const letters = [..."abcdefghij"];
    const changed = letters.map((x) => `${x}z${x}wqrtu>${x}s${x}wqrtu`);
    const kept = letters.map((x) => `${x}s${x}wqrtv>${x}s${x}wqrtu`);
    const cost = learn(pairs([...changed, ...kept].join(", ")), { segmentation });
    expect(cost("mzm", "msm")).toBeCloseTo(Math.log(6), 1);
  });

  it("carries a group of letters over to other words", () => {
    const cost = learn(PH, { segmentation });
    expect(cost("nymf", "nymph")).toBeLessThan(3.5);
    expect(cost("nymk", "nymph")).toBeGreaterThan(7);
  });

  it("learns next to nothing from a wrong pair", () => {
    const cost = learn([...PH, ...pairs("cat>windowsill")], { segmentation });
    expect(cost("cat", "windowsill")).toBeGreaterThan(20);
  });

  it("learns more from a pair with a higher count", () => {
    const costAt = (count: number): number =>
      learn(
        PH.map((pair) => ({ ...pair, count })),
        { segmentation },
      )("nymf", "nymph");
    expect(costAt(50)).toBeLessThan(costAt(1));
  });
});

describe("learnChannel with many pairs", () => {
  it("learns where in a word a change happens, in any script", () => {
    const stems = [..."бвгдзклмнп"].flatMap((first) => [..."рстфхцчшжщ"].map((last) => `${first}о${last}`));
    const cost = learn(stems.map((canonical) => ({ noisy: `${canonical}ъ`, canonical, count: 1 })));
    expect(cost("волкъ", "волк")).toBeLessThan(cost("воълк", "волк") - 1);
  });
});

describe("learnChannel with no pairs", () => {
  const cost = learn([]);

  it("gives every single edit a moderate cost", () => {
    for (const noisy of ["wxrd", "wrd", "woxrd", "wrod", "wor"]) {
      expect(cost(noisy, "word")).toBeGreaterThan(1);
      expect(cost(noisy, "word")).toBeLessThan(8);
    }
  });

  it("makes a long stretch cheaper than one stray letter", () => {
    expect(cost("goooooooooood", "good")).toBeLessThan(cost("goxod", "good"));
  });

  it("takes sounds as evidence either way", () => {
    const withSounds = learn([], { sounds: [["ph", "f"]] });
    expect(withSounds("fone", "phone")).toBeCloseTo(Math.log(40) + 0.2);
    expect(withSounds("phat", "fat")).toBeCloseTo(Math.log(40));
  });

  it("passes over pairs that it cannot use", () => {
    const unusable = [...pairs(`same>same, ${"a".repeat(65)}>a`), { noisy: "u", canonical: "you", count: 0 }];
    expect(learnChannel(unusable)).toEqual(learnChannel([]));
  });
});
