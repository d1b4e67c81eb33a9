import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import type axe from "axe-core";
import { type Browser, type KeyInput, launch, type Page } from "puppeteer-core";
import { afterAll, afterEach, beforeAll, describe, expect } from "vitest";
import { scratch } from "./scratch.js";

const PROGRAMS = {
  Chromium: ["chromium", "chromium-browser", "google-chrome"],
  Firefox: ["firefox-esr", "firefox"],
};

/** Only a failing test waits this long. */
export const PATIENCE = { timeout: 60_000 };

function start(name: string, executablePath: string, downloadPath: string): Promise<Browser> {
  const common = { executablePath, timeout: 100_000 };
  if (name === "Firefox") {
    const extraPrefsFirefox = {
      "browser.download.folderList": 2,
      "browser.download.dir": downloadPath,
      // As for users, each local file is an origin, with a store of its own. The driver turns that off.
      "security.fileuri.strict_origin_policy": true,
      // The panel would take the focus from the page.
      "browser.download.alwaysOpenPanel": false,
      "browser.download.panel.shown": true,
    };
    return launch({ ...common, browser: "firefox", extraPrefsFirefox });
  }
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return launch({ ...common, args, downloadBehavior: { policy: "allow", downloadPath } });
}

/** Uses a page as a person does: by keys, and by clicks at points of the window. */
export class Visitor {
  page!: Page;
  readonly problems: string[] = [];
  /** The browser saves files in its folder "downloads". */
  readonly file = scratch();

  /** Waits until what came into view is laid out. */
  async settle(): Promise<void> {
    await this.page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
  }

  async type(keys: string): Promise<void> {
    for (const [index, line] of keys.split("\n").entries()) {
      if (index > 0) await this.page.keyboard.press("Enter");
      await this.page.keyboard.type(line);
    }
  }

  async press(key: KeyInput, modifier?: KeyInput): Promise<void> {
    if (modifier) await this.page.keyboard.down(modifier);
    await this.page.keyboard.press(key);
    if (modifier) await this.page.keyboard.up(modifier);
  }

  async scrollTo(selector: string): Promise<void> {
    await this.page.$eval(selector, (node) => node.scrollIntoView({ block: "center" }));
    await this.settle();
  }

  /** Unlike the driver's own click, this scrolls nothing, and so hits whatever is painted on top. */
  async click(selector: string, count = 1): Promise<void> {
    await this.settle();
    const [x, y] = await this.page.$eval(selector, (node) => {
      const { left, top, width, height } = node.getBoundingClientRect();
      return [left + width / 2, top + height / 2];
    });
    await this.page.mouse.click(Math.round(x), Math.round(y), { count });
  }

  text(selector: string): Promise<string> {
    return this.page.$eval(selector, (node) => node.textContent ?? "");
  }

  async violations(): Promise<string[]> {
    await this.page.evaluate(
      readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"),
    );
    return this.page.evaluate(async () => {
      const checker = (globalThis as unknown as { axe: typeof axe }).axe;
      const { violations } = await checker.run({
        preload: false,
        rules: { "target-size": { enabled: true } },
      });
      return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    });
  }
}

/** Declares the tests once for each browser. They run in one browser at a time. */
export function inEachBrowser<You extends Visitor>(
  subject: string,
  Kind: new () => You,
  declare: (you: You) => void,
  browsers = Object.keys(PROGRAMS),
): void {
  for (const [name, programs] of Object.entries(PROGRAMS).filter(([each]) => browsers.includes(each))) {
    const folders = (process.env.PATH ?? "").split(delimiter);
    const path = programs.flatMap((each) => folders.map((folder) => join(folder, each))).find(existsSync);
    if (!path) console.warn(`Skipping the tests of ${subject} in ${name}: it is not on PATH.`);

    describe.skipIf(!path)(`${subject} in ${name}`, () => {
      const you = new Kind();
      let browser: Browser;
      beforeAll(async () => {
        browser = await start(name, path as string, dirname(you.file("downloads/any")));
        // In Firefox's first tab the address bar has the focus, and so the page gets no focus events.
        you.page = await browser.newPage();
        you.page.setDefaultTimeout(PATIENCE.timeout);
        you.page.on("pageerror", (error) => you.problems.push(String(error)));
        you.page.on("console", (message) => you.problems.push(message.text()));
      });
      afterEach(() => expect(you.problems.splice(0)).toEqual([]));
      afterAll(() => browser?.close());
      declare(you);
    });
  }
}
