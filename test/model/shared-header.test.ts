import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

test("the C++ header says what the TypeScript does", () => {
  const { status, stderr } = spawnSync(process.execPath, ["scripts/shared-header.mjs", "--check"], {
    encoding: "utf8",
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});
