import { readFileSync, rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, vi } from "vitest";
import { readAnswers } from "../../../src/node/files/lists.js";
import { type PageData, renderPage } from "../../../src/node/review/render-page.js";
import { PATIENCE, Visitor } from "../../support/browser.js";

export const row = (word: string): string => `.row[aria-label^=${JSON.stringify(`${word}, `)}]`;

/** Uses the review page, which is opened from a file. */
export class Reviewer extends Visitor {
  async open(data: PageData, width = 1280, height = 800, deviceScaleFactor = 1): Promise<void> {
    await this.page.setViewport({ width, height, deviceScaleFactor });
    await this.page.goto(pathToFileURL(this.file("review.html", renderPage(data))).href);
    await this.page.bringToFront();
    await this.settle();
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
    const path = this.file("downloads/overrides.tsv");
    rmSync(path, { force: true });
    await ask();
    // Firefox makes an empty file first, and then moves the full one over it.
    await vi.waitFor(() => expect(readFileSync(path, "utf8")).toMatch(/\n$/), PATIENCE);
    const { overrides, choices } = await readAnswers(path);
    const readings = [...choices].map(([form, senses]) => [form, senses.map(({ text }) => text)]);
    return Object.fromEntries([...overrides, ...readings]);
  }

  async load(path: string): Promise<void> {
    await this.page.$eval("#message", (node) => node.replaceChildren());
    await (await this.page.$("input#file"))?.uploadFile(path);
    const isAsking = () => this.page.$eval("dialog", ({ open }) => open);
    await expect
      .poll(async () => (await isAsking()) || (await this.text("#message")) !== "", PATIENCE)
      .toBe(true);
  }

  /** Presses the dialog's first, second or third button. */
  async choose(place: number): Promise<void> {
    await this.click(`dialog .choices :nth-child(${place})`);
    await this.settle();
  }
}
