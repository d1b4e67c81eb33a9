import type { ServerResponse } from "node:http";
import { dirname } from "node:path";
import { describe, expect, it } from "vitest";
import { buildPlayground } from "../../playground/build.mjs";
import { toCost } from "../../src/model/cost.js";
import { encodeSections } from "../../src/model/model-file.js";
import { Setting } from "../../src/model/settings.js";
import { type ArcRow, draftOf, sectionsOf } from "../decode/drafts.js";
import { inEachBrowser, PATIENCE } from "../support/browser.js";
import { scratch } from "../support/scratch.js";
import { Player } from "./player.js";
import { host } from "./site.js";

function modelOf(arcs: ArcRow[], cutOffOdds = 0): Buffer {
  const draft = draftOf(arcs);
  draft.settings.values[Setting.MinMargin] = toCost(cutOffOdds);
  return Buffer.concat(encodeSections(sectionsOf(draft)));
}

// A reading's confidence is exp(odds) over 1 + the sum of exp(odds) for its word: 95.3% for "you", 66.5% and
// 24.5% for "your" and "you're", and 26.9% for "with".
const SMALL = modelOf([
  ["u", "you", 3],
  ["ur", "your", 2],
  ["ur", "you're", 1],
  ["wit", "with", -1],
]);
const FULL = modelOf([["u", "thou", 3]], 1);
const OWN = modelOf([["cx", "customer", 3]]);

const file = scratch();
const PACK = dirname(file("trade/glossary.tsv", "original\treadings\nblk\tblack\n"));
for (const name of ["words.txt", "notes.tsv", "pairs.tsv"]) file(`trade/${name}`, "");
await buildPlayground(file("site"), [
  { label: "Small", model: file("small.lh", SMALL), language: "en", example: "for u" },
  { label: "Absent", model: file("absent.lh") },
  { label: "Full", model: file("full.lh", FULL), language: "enm", example: "art u" },
  { label: "Trade", model: file("small.lh"), domain: PACK, language: "en", example: "blk u" },
]);
const site = await host(file("site"));
const elsewhere = await host(file("site"));

/** Chromium logs the requests that a test made fail. */
function forgive(you: Player, pattern: RegExp): void {
  you.problems.push(...you.problems.splice(0).filter((problem) => !pattern.test(problem)));
}

function editing(you: Player): void {
  it("marks edits as they are typed, and shows the readings of a word that is clicked", async () => {
    await you.open(site.url);
    expect(await you.write("see u")).toBe("see you");
    await you.type("r dog\nwit u");
    expect(await you.result()).toBe("see your dog\nwit you");
    expect(await you.marks()).toEqual(["your 66%", "wit ?", "you 95%"]);
    expect(await you.readings()).toEqual(["you 95%"]);
    await you.click(".mark");
    expect(await you.text("#readings p")).toBe("ur became your");
    expect(await you.readings()).toEqual(["your 66%", "you're 24%"]);
    await you.click(".mark.doubt");
    expect(await you.text("#readings")).toMatch(/^wit was left as written.*26%$/);
    await you.sees("#summary").toBe("2 changes");

    await you.click("#cut-off");
    await you.page.mouse.down();
    await you.page.mouse.move(0, 0);
    await you.page.mouse.up();
    expect(await you.result()).toBe("see your dog\nwith you");
    await you.click("#reset");
    expect([await you.result(), await you.text("#cut-off-value")]).toEqual(["see your dog\nwit you", "50%"]);
  });

  it("works by keyboard alone", async () => {
    await you.open(site.url);
    await you.result();
    const tabTo = async (...stops: string[]) => {
      for (const stop of stops) {
        await you.press("Tab");
        expect(await you.focused()).toBe(stop);
      }
    };
    await tabTo("model", "open", "example", "undo", "clear");
    await you.type("\nur wit u");
    await you.result();
    await tabTo("copy", "you");
    await you.press("ArrowLeft");
    expect([await you.focused(), await you.readings()]).toEqual(["wit", ["with 26%"]]);
    await you.press("Home");
    expect(await you.focused()).toBe("your");
    await tabTo("reset", "cut-off");
    for (const _ of [60, 70]) await you.press("PageUp");
    expect([await you.result(), await you.text("#cut-off-value")]).toEqual(["ur wit you", "70%"]);
    for (const _ of ["reset", "ur", "copy"]) await you.press("Tab", "Shift");
    await you.press("Enter");
    await you.sees("#copied").toBe("Copied.");
    expect(await you.clipboard()).toBe("ur wit you");
  });

  it("keeps markup as text, in a paste, a model and a file's name, and copies it without HTTPS", async () => {
    const markup = '<img src=x onerror="document.title=1"> &amp; </textarea><b> 😀';
    await you.open(site.url);
    await you.load("<i>.lh", modelOf([["u", "<hr>", 3]]));
    await you.sees("#model-status").toContain("Running <i>.lh");
    expect(await you.paste(`${markup}\n u`)).toBe(`${markup}\n <hr>`);
    expect(await you.page.$$("img, hr, i, #result b")).toEqual([]);
    await you.page.evaluate(() => void Object.defineProperty(navigator, "clipboard", { value: undefined }));
    await you.click("#copy");
    await you.sees("#copied").toBe("Copied.");
    expect(await you.clipboard()).toBe(`${markup}\n <hr>`);
  });

  it("never shows a stale result, and decodes no text that is already stale", async () => {
    await you.open(site.url);
    await you.write("u");
    await you.sees("#summary").toBe("1 change");
    const seen = await you.page.$eval("textarea", async (box) => {
      const [sent, shown]: unknown[][] = [[], []];
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (call) {
        sent.push(call.input.text);
        post.call(this, call);
      };
      const pane = document.getElementById("result") as HTMLElement;
      const changed = new Promise((resolve) =>
        new MutationObserver(() => resolve(shown.push(pane.textContent))).observe(pane, { childList: true }),
      );
      for (const text of ["u 1", "u 2", "u 3"]) {
        box.value = text;
        box.dispatchEvent(new Event("input"));
        // The call goes out, but its answer needs a turn of the event loop.
        for (let step = 0; step < 20; step++) await undefined;
      }
      await changed;
      return { sent: [...new Set(sent)], shown };
    });
    expect(seen).toEqual({ sent: ["u 1", "u 3"], shown: ["you 3"] });
  });

  it("lays out one part of a very long paste at a time, and copies it all", async () => {
    const lines = (word: string) =>
      Array.from({ length: 3000 }, (_, at) => `Line ${at} is for ${word} and for nobody else at all.\n`).join(
        "",
      );
    await you.open(site.url);
    const first = await you.paste(lines("u"));
    expect(await you.page.$eval("textarea", ({ value }) => value.length)).toBeLessThanOrEqual(5000);
    await you.click("#next");
    const second = await you.result();
    expect(await you.text("#part")).toBe("Part 2 of 29");
    expect(Math.min(first.length, second.length)).toBeGreaterThan(4500);
    expect(lines("you").startsWith(first + second)).toBe(true);
    await you.sees("#summary").toBe("3,000 changes");
    await you.click("#copy");
    await you.sees("#copied").toBe("Copied.");
    expect((await you.clipboard()) === lines("you")).toBe(true);
    expect(await you.write("u")).toBe("you");
  });
}

function undoing(you: Player): void {
  it("undoes a long paste whole, and redoes it, wherever the focus is", async () => {
    const long = "Here is a line for u.\n".repeat(5000);
    await you.open(site.url);
    await you.write(long.slice(0, 4));
    await you.pasteOn(long.slice(4));
    await you.sees("#summary").toBe("5,000 changes");
    await you.press("KeyZ", "Control");
    expect([await you.input(), await you.result()]).toEqual(["Here", "Here"]);
    await you.click("#copy");
    await you.press("KeyY", "Control");
    await you.sees("#summary").toBe("5,000 changes");
    // This is the browser's own undo, as its menu gives it.
    await you.page.evaluate(() => document.execCommand("undo"));
    await you.sees("#summary").toBe("5,000 changes");
    await you.click("#copy");
    await you.sees("#copied").toBe("Copied.");
    expect((await you.clipboard()) === long.replaceAll(" u.", " you.")).toBe(true);
  });

  it("undoes Clear by key and by button, and a run of typing in one step", async () => {
    await you.open(site.url);
    await you.write("see u");
    await you.press("Home");
    await you.type("to ");
    await you.click("#clear");
    await you.press("KeyZ", "Control");
    expect(await you.result()).toBe("to see you");
    const earlier = [];
    for (let step = 0; step < 4; step++) {
      await you.click("#undo");
      earlier.push(await you.input());
    }
    expect(earlier).toEqual(["see u", "", "for u", "for u"]);
  });
}

function loading(you: Player): void {
  it("shows each model's example, but never in place of the user's text", async () => {
    await you.open(site.url);
    expect(await you.result()).toBe("for you");
    await you.page.select("#model", await you.page.$eval("option:nth-child(2)", ({ value }) => value));
    await you.sees("#result").toBe("art thou");
    expect(await you.page.$eval("textarea", ({ lang }) => lang)).toBe("enm");
    await you.write("my own u");
    await you.page.focus("#model");
    await you.press("ArrowUp");
    await you.sees("#result").toBe("my own you");
    await you.click("#example");
    expect(await you.result()).toBe("for you");
    await you.click("#undo");
    expect(await you.result()).toBe("my own you");
  });

  it("tries again from the server, though the browser has cached a bad file", async () => {
    const flipped = (bytes: Buffer) => bytes.map((byte, at) => (at === bytes.length - 1 ? byte ^ 1 : byte));
    site.faults.set("enm-full.lh", (response, bytes) => {
      response.setHeader("Cache-Control", "max-age=3600");
      response.end(flipped(bytes));
    });
    await you.open(site.url);
    await you.result();
    await you.page.focus("#model");
    await you.press("ArrowDown");
    await you.sees("#problem").toContain("it is damaged");
    await you.click("#retry");
    await you.sees("#result").toBe("art thou");

    site.faults.set("trade/glossary.tsv", (response) => {
      response.setHeader("Cache-Control", "max-age=3600");
      response.end("<h1>Sign in</h1>");
    });
    await you.press("ArrowDown");
    await you.sees("#problem").toContain("glossary.tsv: expected the columns");
    await you.click("#retry");
    await you.sees("#result").toBe("black you");
  });

  it("goes on with the first download if a wrong file is picked meanwhile", async () => {
    const held = new Promise<() => void>((resolve) => {
      site.faults.set("en-small.lh", (response, bytes) => resolve(() => response.end(bytes)));
    });
    await you.open(site.url);
    const finish = await held;
    await you.load("notes.csv", "id,note\n1,cx called\n");
    await you.sees("#problem").toBe("Could not load notes.csv: it is not a Longhand model.");
    expect(await you.text("#model-status")).toBe("Downloading…");
    finish();
    expect([await you.result(), await you.chosenModel()]).toEqual(["for you", "Small, 0.0 MB"]);
  });

  it("switches models, and keeps the one in use if a file is bad", async () => {
    await you.open(site.url);
    await you.write("u cx");
    await you.page.focus("#model");
    await you.press("ArrowDown");
    await you.sees("#result").toBe("thou cx");
    expect(await you.text("#cut-off-value")).toBe("73%");
    await you.load("own.lh", OWN);
    await you.sees("#result").toBe("u customer");
    const flipped = OWN.map((byte, at) => (at === OWN.length - 1 ? byte ^ 1 : byte));
    for (const [name, bytes, reason] of [
      ["notes.csv", "id,note\n1,cx called\n", "it is not a Longhand model"],
      ["empty.lh", "", "it is empty"],
      ["flipped.lh", flipped, "it is damaged (its checksum does not match)"],
    ] as const) {
      await you.load(name, bytes);
      await you.sees("#problem").toBe(`Could not load ${name}: ${reason}. Still using own.lh.`);
    }
    expect([await you.write("the cx"), await you.chosenModel()]).toEqual(["the customer", "own.lh"]);
  });

  it("shows a download's progress and its failures, and keeps what was typed meanwhile", async () => {
    site.faults.set("en-small.lh", (response) => response.writeHead(503).end());
    await you.open(site.url);
    await you.sees("#problem").toBe("Could not load “Small”: the server answered 503 Service Unavailable.");
    expect(await you.violations()).toEqual([]);

    let stalled: ServerResponse | undefined;
    site.faults.set("en-small.lh", (response, bytes) => {
      stalled = response.writeHead(200, { "Content-Length": bytes.length });
      response.write(bytes.subarray(0, bytes.length / 2));
    });
    await you.click("#retry");
    const share = () => you.page.$eval("progress#download", (bar) => bar.checkVisibility() && bar.position);
    await expect.poll(share, PATIENCE).toBeCloseTo(0.5);
    await you.click("#clear");
    await you.type("see u");
    await you.click("#copy");
    await you.sees("#copied").toContain("Not copied");
    stalled?.destroy();
    await you.sees("#problem").toBe("Could not load “Small”: the connection failed.");
    await you.click("#retry");
    expect([await you.result(), await you.text("#problem")]).toEqual(["see you", ""]);
    forgive(you, /Failed to load resource/);
  });

  it("drops a slow download once another model is chosen", async () => {
    const dropped = new Promise((resolve) => {
      site.faults.set("en-small.lh", (response) => response.on("close", resolve).flushHeaders());
    });
    await you.open(site.url);
    await expect.poll(() => site.faults.size, PATIENCE).toBe(0);
    await you.load("own.lh", OWN);
    await dropped;
    expect([await you.write("u cx"), await you.text("#problem")]).toEqual(["u customer", ""]);
  });

  it("sends nothing, and lets neither the page nor its worker reach another server", async () => {
    site.requests.length = 0;
    await you.open(site.url);
    await you.write("a secret for u");
    await you.load("own.lh", OWN);
    await you.sees("#model-status").toContain("Running own.lh");
    await you.click("#copy");
    await you.sees("#copied").toBe("Copied.");
    expect(site.requests.filter((request) => request !== "GET ./icon.svg").sort()).toEqual([
      "GET ./",
      "GET ./en-small.lh",
      "GET ./main.js",
      "GET ./style.css",
    ]);
    expect(await you.page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
    // The policy logs whatever it stops, so the page has not even tried.
    expect([you.page.url(), you.problems]).toEqual([site.url, []]);

    const outcomes = await you.page.evaluate((url) => {
      const attempt = `fetch("${url}", { mode: "no-cors" }).then(() => "sent", () => "refused").then(postMessage)`;
      const worker = new Worker(URL.createObjectURL(new Blob([attempt], { type: "text/javascript" })));
      return Promise.all([
        fetch(url, { mode: "no-cors" }).then(
          () => "sent",
          () => "refused",
        ),
        new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data))),
      ]);
    }, elsewhere.url);
    expect([outcomes, elsewhere.requests]).toEqual([["refused", "refused"], []]);
    await you.settle();
    forgive(you, /Content.Security.Policy/);
  });
}

function showing(you: Player): void {
  it("fits a phone, where a word in a scrolled result can be clicked", async () => {
    await you.open(site.url, 320, 640);
    await you.load(`${"long".repeat(30)}.lh`, SMALL);
    await you.sees("#model-status").toContain("Running long");
    await you.scrollTo("#clear");
    await you.paste(`ur ${"x".repeat(200)}\n${"see u\n".repeat(40)}wit`);
    await you.scrollTo("#result");
    await you.click(".mark.doubt");
    expect(await you.focused()).toBe("wit");
    await you.scrollTo(".mark");
    await you.click(".mark");
    expect(await you.readings()).toEqual(["your 66%", "you're 24%"]);
    const overflowing = await you.page.$$eval("html, .row, #result, #readings", (nodes) =>
      nodes.filter((node) => node.scrollWidth > node.clientWidth).map((node) => node.outerHTML.slice(0, 80)),
    );
    expect(overflowing).toEqual([]);
  });

  it.each([
    [360, 640],
    [844, 390],
  ])("shows a tapped word and its readings together, on a screen of %i by %i", async (width, height) => {
    await you.open(site.url, width, height);
    await you.scrollTo("#clear");
    await you.write("ur dog");
    const isSeen = (selector: string) =>
      you.page.$eval(selector, (node) => {
        const { left, top, bottom } = node.getBoundingClientRect();
        return [top + 2, bottom - 2].every((y) => node.contains(document.elementFromPoint(left + 8, y)));
      });
    await you.page.$eval(".mark", (node) => node.scrollIntoView({ block: "end" }));
    await you.click(".mark");
    await you.settle();
    const seen = [".mark", "#readings p", "#readings li:last-child"].map(isSeen);
    expect(await Promise.all(seen)).toEqual([true, true, true]);
    await you.click("#readings p");
    await you.settle();
    expect(await you.page.$(".afloat")).toBeNull();
  });

  it.each([
    ["light", 1280],
    ["dark", 360],
  ])("passes axe-core's checks in %s colours at %i px", async (scheme, width) => {
    await you.open(site.url, width, 1400);
    await you.page.$eval("html", (node, value) => node.style.setProperty("color-scheme", value), scheme);
    await you.write("u wit ur");
    expect(await you.violations()).toEqual([]);
  });
}

inEachBrowser("the playground", Player, (you) => {
  describe("editing", () => editing(you));
  describe("undoing", () => undoing(you));
  describe("loading", () => loading(you));
  describe("showing", () => showing(you));
});
