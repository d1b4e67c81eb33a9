import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { readOverrides } from "../../../src/node/files/lists.js";
import { renderPage } from "../../../src/node/review/render-page.js";
import { scratch } from "../../support/scratch.js";
import { OVERRIDES, sampleReview } from "./sample-review.js";

const MARKUP = '</script><img src=x onerror="document.title=1"> $& <b>';

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));
if (!executablePath) console.warn("Skipping the review page's tests: there is no Chromium on PATH.");

describe.skipIf(!executablePath)("the review page", () => {
  const file = scratch();
  let browser: Browser;
  let page: Page;
  let problems: string[];

  beforeAll(async () => {
    const list = sampleReview();
    list.rows[0].examples.push({ before: MARKUP, word: "cx", after: "" });
    const html = await renderPage({ ...list, title: MARKUP, storeKey: "test", overrides: [...OVERRIDES] });
    file("review.html", html);
    browser = await chromium.launch({ executablePath });
  });

  afterAll(() => browser?.close());

  beforeEach(async () => {
    problems = [];
    page = await browser.newPage();
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => problems.push(message.text()));
    await page.goto(pathToFileURL(file("review.html")).href);
    page.on("request", (request) => request.isNavigationRequest() || problems.push(request.url()));
  });

  afterEach(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });

  const shownWords = () => page.locator("tbody tr:visible .word b").allTextContents();
  const row = (index: number) => page.locator("tbody tr").nth(index);

  async function downloaded(): Promise<Record<string, string>> {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
    return Object.fromEntries(await readOverrides(await download.path()));
  }

  it("takes decisions from the keyboard, keeps them over a reload and downloads them", async () => {
    await page.keyboard.type('aeleft "hand"\n2ajr');
    await page.reload();
    expect(await page.textContent("#summary")).toContain("5 of 7 rows decided: 88%");
    expect(await downloaded()).toEqual({
      asap: "as soon as possible",
      cx: "customer",
      "l/h": 'left "hand"',
      temp: "temporary",
      lhs: "lhs",
    });
  });

  it("suggests lh and lhs once l/h is corrected, and no longer once that is undone", async () => {
    await page.keyboard.type("jeleft hand\n");
    expect(await row(4).locator(".reading b").textContent()).toBe("left hand");
    expect(await row(5).locator(".reading b").textContent()).toBe("left hand side");
    await page.keyboard.type("u");
    expect(await row(5).locator(".reading").textContent()).toBe("leave as it is");
  });

  it("searches words and replacements", async () => {
    await page.keyboard.type("/work");
    expect(await shownWords()).toEqual(["work shop"]);
    await page.keyboard.type("\na/custom");
    expect(await shownWords()).toEqual(["cx"]);
    await page.keyboard.press("Escape");
    expect(await shownWords()).toHaveLength(7);
    expect(await downloaded()).toMatchObject({ "work shop": "workshop" });
  });

  it("works with the mouse", async () => {
    await row(2).getByText("Reject").click();
    await row(0).getByText("2. cancel").click();
    await row(1).getByText("Type").click();
    await page.keyboard.type("port\n");
    expect(await downloaded()).toMatchObject({ temp: "temp", cx: "cancel", "l/h": "port" });
  });

  it("shows the user's text as text, with the change highlighted", async () => {
    expect(await page.textContent("#title")).toBe(MARKUP);
    expect(await row(0).textContent()).toContain(MARKUP);
    expect(await row(0).locator("ins").first().textContent()).toBe("customer");
    expect(await page.locator("img").count()).toBe(0);
  });
});
