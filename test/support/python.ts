import { spawnSync } from "node:child_process";

/** A Python that can import `modules`: the one on the PATH, or else the system's, which has Debian's packages. */
export function pythonWith(...modules: string[]): string | undefined {
  const imports = (python: string) => spawnSync(python, ["-c", `import ${modules.join()}`]).status === 0;
  const found = ["python3", "/usr/bin/python3"].find(imports);
  if (!found) console.warn(`Skipping the tests that need Python with ${modules.join(" and ")}.`);
  return found;
}
