import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { describe, expect, test } from "vitest";
import { CHECKOUT, CLI } from "../support/processes.js";
import { pythonWith } from "../support/python.js";
import { scratch } from "../support/scratch.js";

const file = scratch();
const python = pythonWith("pandas");

function runPython(program: string) {
  chmodSync(file("bin/longhand", `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`), 0o755);
  file("overrides.tsv", "cx\tcustomer\n");
  const imports = "import pandas\nfrom normalize import Longhand\n";
  return spawnSync(python as string, ["-B", "-c", imports + program], {
    cwd: file("."),
    encoding: "utf8",
    // A pipe that is stuck would hang the run.
    timeout: 120_000,
    env: {
      ...process.env,
      PATH: file("bin") + delimiter + process.env.PATH,
      PYTHONPATH: `${CHECKOUT}examples/pandas`,
    },
  });
}

describe.skipIf(!python)("the pandas example", () => {
  test("answers call after call, and keeps a column's index, type and missing values", () => {
    const result = runPython(String.raw`
def column(word, dtype):
    values = [word, None, f"{word}\r\n{word} 😀", "", word, f'"{word}" \u2028 \\']
    return pandas.Series(values, index=[5, 5, 3, 2, 1, 0], name="note", dtype=dtype)

with Longhand("--overrides", "overrides.tsv") as longhand:
    assert longhand.normalize([]) == []
    assert longhand.normalize(["cx \ud800"]) == ["customer \ud800"]
    for dtype in [object, "string", "category"]:
        clean = longhand.normalize_column(column("cx", dtype))
        pandas.testing.assert_series_equal(clean, column("customer", dtype), check_categorical=False)
    assert longhand.normalize_column(pandas.Series([7, "cx"])).tolist() == [7, "customer"]
    # Far more than a pipe holds.
    many = longhand.normalize(f"cx #{at}" for at in range(50_000))
    assert many == [f"customer #{at}" for at in range(50_000)]
`);
    expect(result).toMatchObject({ status: 0, stderr: "" });
  });

  test("raises an error when the command fails", () => {
    const { status, stderr } = runPython('Longhand("--model", "missing.lh").normalize(["cx"] * 50_000)');
    expect(status).toBe(1);
    expect(stderr).toMatch(/missing\.lh[\s\S]*CalledProcessError/);
  });
});
