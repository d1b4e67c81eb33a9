import { existsSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type axe from "axe-core";
import { type Browser, type KeyInput, launch, type Page } from "puppeteer-core";
import { afterAll, afterEach, beforeAll, describe, expect, vi } from "vitest";
import { readChoices, readOverrides } from "../../../src/node/files/lists.js";
import { type PageData, renderPage } from "../../../src/node/review/render-page.js";
import { scratch } from "../../support/scratch.js";

const PROGRAMS = {
  Chromium: ["chromium", "chromium-browser", "google-chrome"],
  Firefox: ["firefox-esr", "firefox"],
};

/** Only a failing test waits this long. */
export const PATIENCE = { timeout: 60_000 };

export const row = (word: string): string => `.row[aria-label^=${JSON.stringify(`${word}, `)}]`;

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

/** Uses the page as a person does: from a file, by keys, and by clicks at points of the window. */
export class Reviewer {
  page!: Page;
  readonly problems: string[] = [];
  readonly file = scratch();
  readonly downloadPath = this.file("downloads/overrides.tsv");

  async open(data: PageData, width = 1280, height = 800, deviceScaleFactor = 1): Promise<void> {
    await this.page.setViewport({ width, height, deviceScaleFactor });
    await this.page.goto(pathToFileURL(this.file("review.html", renderPage(data))).href);
    await this.page.bringToFront();
    await this.settle();
  }

  /** Waits until the rows that came into view are laid out. */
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

  words(selector = ".row:not([hidden])"): Promise<string[]> {
    return this.page.$$eval(`${selector} h2`, (nodes) => nodes.map((node) => node.textContent ?? ""));
  }

  /** The answers as the page shows them. */
  async answers(): Promise<Record<string, string>> {
    const entries = await this.page.$$eval(".answered", (rows) =>
      rows.map((each) => [each.querySelector("h2")?.textContent, each.querySelector("input")?.value]),
    );
    return Object.fromEntries(entries);
  }

  /** The answers as Longhand reads them from the file that `ask` makes the browser save. */
  async download(ask = () => this.click("#download")): Promise<Record<string, string | string[]>> {
    const path = this.downloadPath;
    rmSync(path, { force: true });
    await ask();
    // Firefox makes an empty file first, and then moves the full one over it.
    await vi.waitFor(() => expect(readFileSync(path, "utf8")).toMatch(/\n$/), PATIENCE);
    return Object.fromEntries([...(await readOverrides(path)), ...(await readChoices(path))]);
  }

  async load(path: string): Promise<void> {
    const before = await this.text("#message");
    await (await this.page.$("input#file"))?.uploadFile(path);
    await expect.poll(() => this.text("#message"), PATIENCE).not.toBe(before);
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
export function inEachBrowser(declare: (reviewer: Reviewer) => void, subject = "the review page"): void {
  for (const [name, programs] of Object.entries(PROGRAMS)) {
    const folders = (process.env.PATH ?? "").split(delimiter);
    const path = programs.flatMap((each) => folders.map((folder) => join(folder, each))).find(existsSync);
    if (!path) console.warn(`Skipping the tests of ${subject} in ${name}: it is not on PATH.`);

    describe.skipIf(!path)(`${subject} in ${name}`, () => {
      const reviewer = new Reviewer();
      let browser: Browser;
      beforeAll(async () => {
        browser = await start(name, path as string, dirname(reviewer.downloadPath));
        // In Firefox's first tab the address bar has the focus, and so the page gets no focus events.
        reviewer.page = await browser.newPage();
        reviewer.page.setDefaultTimeout(PATIENCE.timeout);
        reviewer.page.on("pageerror", (error) => reviewer.problems.push(String(error)));
        reviewer.page.on("console", (message) => reviewer.problems.push(message.text()));
      });
      afterEach(() => expect(reviewer.problems.splice(0)).toEqual([]));
      afterAll(() => browser?.close());
      declare(reviewer);
    });
  }
}
