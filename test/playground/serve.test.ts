import { spawn } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { CHECKOUT, node } from "../support/processes.js";
import { scratch } from "../support/scratch.js";

const SCRIPT = `${CHECKOUT}playground/serve.mjs`;
const file = scratch();

test("the playground's types are sound", () => {
  const { status, stdout } = node(["node_modules/typescript/bin/tsc", "-p", "playground"], { cwd: CHECKOUT });
  expect(status, stdout).toBe(0);
});

test("the script builds the page, and serves it with all that it names", async () => {
  const child = spawn(process.execPath, [SCRIPT, "--out", file("site")], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill());
  let [printed, url] = ["", ""];
  for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
    printed += chunk;
    url = /http:\/\/127\.0\.0\.1:\d+\//.exec(printed)?.[0] ?? "";
    if (url) break;
  }
  const page = await (await fetch(url)).text();
  const names = Array.from(page.matchAll(/(?:src|href)="([^"]+)"/g), ([, name]) => name);
  expect(names).toContain("main.js");
  for (const name of [...names, "en-english.lh"])
    expect((await fetch(url + name, { method: "HEAD" })).status, name).toBe(200);
});

test("a wrong port is refused", () => {
  const { status, stderr } = node([SCRIPT, "--port", "http"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("from 1 to 65535")]);
});
