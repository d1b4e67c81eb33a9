import { expect, test } from "vitest";
import { Channel } from "../../../src/channel/channel.js";
import { learnChannel } from "../../../src/channel/learn-channel.js";
import { ENGLISH } from "../../../src/text/language.js";
import { shareOf, soundAlike } from "../../../src/train/channels/confusions.js";

const channel = new Channel(learnChannel([]));

test.each([
  ["site", "sit", true],
  ["meet", "meat", true],
  ["which", "wich", true],
  ["knew", "new", true],
  ["they're", "their", true],
  ["no", "one", false],
  ["mail", "email", false],
  ["man", "many", false],
  ["cat", "can", false],
])("%s and %s sound alike: %s", (a, b, expected) => {
  expect([soundAlike(a, b, channel, ENGLISH), soundAlike(b, a, channel, ENGLISH)]).toEqual([
    expected,
    expected,
  ]);
});

test("a confusion's share is its excess over clean text, scaled up by what the test misses", () => {
  // 10% of noisy uses, less an error of 1%, against 2%, where half of the true slips show.
  expect(shareOf([1000, 100], [999, 19.5], 0.5)).toBeCloseTo(0.14);
  expect(shareOf([1000, 2], [1000, 0], 0.5)).toBe(0);
});
