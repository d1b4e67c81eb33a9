import { expect, test } from "vitest";
import { kindOf } from "../../src/model/edit-kind.js";

test.each([
  ["tmrw", "tomorrow", "spelling"],
  ["to morrow", "tomorrow", "merge"],
  ["idk", "i don't know", "acronym"],
  ["nvm", "never mind", "acronym"],
  ["iam", "i am", "split"],
  ["alot", "a lot", "split"],
  ["gonna", "going to", "split"],
])("%s for %s is of the kind %s", (form, reading, kind) => expect(kindOf(form, reading)).toBe(kind));
