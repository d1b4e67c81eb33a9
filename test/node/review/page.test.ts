import { randomUUID } from "node:crypto";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { inEachBrowser, PATIENCE } from "../../support/browser.js";
import { Reviewer, row } from "./browser.js";
import { fillerTexts, samplePage } from "./sample-review.js";

const MARKUP = '</script><img src=x onerror="document.title=1"> $& <b>';
const ASAP = { asap: "as soon as possible" };
const CURRENT = '.row[aria-current="true"]';

const freshPage = (moreTexts: string[] = []) => samplePage(randomUUID(), undefined, moreTexts);

function answering(you: Reviewer): void {
  it("works by keyboard alone, and keeps the answers over a reload", async () => {
    await you.open(freshPage());
    await you.type('aeleft "hand"\na1ar');
    await you.page.reload();
    expect(await you.words(CURRENT)).toEqual(["lh"]);
    expect(await you.text("#covered")).toBe("85% of 21 uses answered");
    await you.type("u/");
    for (const _ of ["undo", "redo", "download"]) await you.press("Tab");
    expect(await you.download(() => you.press("Enter"))).toEqual({
      ...ASAP,
      cx: "customer",
      "l/h": 'left "hand"',
      blk: ["black", "block"],
      temp: "temperature",
      2: ["to", "2"],
      "crème'd": "crème'd",
    });
    expect(await you.text("#message")).toContain("--overrides overrides.tsv");
  });

  it("keeps several readings, or one of them", async () => {
    await you.open(freshPage());
    await you.click(`${row("blk")} .reading:nth-child(3) .toggle`);
    await you.click(`${row("blk")} .reading:nth-child(1) .toggle`);
    await you.click(`${row("cx")} .reading:nth-child(2) .pick`);
    await you.press("Digit1", "Shift");
    expect(await you.download()).toEqual({ ...ASAP, blk: ["block", "blk"], cx: ["cancel", "customer"] });
  });

  it.each([
    ["a click on Accept", () => you.click(`${row("l/h")} .accept`)],
    ["Tab", () => you.press("Tab")],
    ["a click on another row", () => you.click(`${row("cx")} h2`)],
    ["a reload", () => you.page.reload()],
  ])("saves typing that ends with %s", async (_, leave) => {
    await you.open(freshPage());
    await you.type("jeport");
    await leave();
    expect(await you.answers()).toEqual({ ...ASAP, "l/h": "port" });
  });

  it("goes on typing after a look at another tab, and downloads what is typed", async () => {
    await you.open(freshPage());
    await you.type("jeleft ");
    const other = await you.page.browser().newPage();
    await other.bringToFront();
    await other.close();
    await you.page.bringToFront();
    await you.type("hand");
    expect(await you.download()).toEqual({ ...ASAP, "l/h": "left hand" });
  });

  it("lands a click that ends typing, though the answer's hints move the rows", async () => {
    await you.open(freshPage(), 1280, 1400);
    await you.type("jeleft hand");
    await you.click(`${row("work shop")} .accept`);
    expect(await you.answers()).toEqual({ ...ASAP, "l/h": "left hand", "work shop": "work shop" });
    expect(await you.text(`${row("lhs")} .proposed b`)).toBe("left hand side");
  });

  it("drops typing on Escape, and lets no key replace a typed answer", async () => {
    await you.open(freshPage());
    await you.type("eclient\nkewrong");
    await you.press("Escape");
    await you.type("r2a");
    expect(await you.answers()).toEqual({ ...ASAP, cx: "client" });
  });

  it("answers one row for a double-click or a held key", async () => {
    await you.open(freshPage());
    await you.click("#filters :nth-child(2)");
    await you.click(`${row("cx")} .reading:nth-child(2) .toggle`, 2);
    await you.type("j");
    for (const _ of ["down", "repeat", "repeat"]) await you.page.keyboard.down("r");
    await you.page.keyboard.up("r");
    expect(await you.answers()).toEqual({ ...ASAP, cx: "customer | cancel", "l/h": "l/h" });
  });

  it("undoes step by step in the order of answering, and redoes", async () => {
    await you.open(freshPage());
    await you.type("jrakkkau");
    expect(Object.keys(await you.answers())).toEqual(["l/h", "blk", "asap"]);
    await you.press("KeyZ", "Control");
    await you.click("#undo");
    expect([await you.answers(), await you.words(CURRENT)]).toEqual([ASAP, ["l/h"]]);
    await you.click("#redo");
    expect(await you.answers()).toEqual({ ...ASAP, "l/h": "l/h" });
  });
}

function keeping(you: Reviewer): void {
  it("lets a corrected file win, and shows and forgets what the browser holds", async () => {
    const textId = randomUUID();
    await you.open(samplePage(textId));
    await you.type("a");
    await you.download();
    await you.type("r");
    await you.open(samplePage(textId, new Map([["cx", ["client"]]])));
    expect(await you.text("#overruled")).toContain("cx (you had “customer”)");
    expect(await you.download()).toEqual({ ...ASAP, cx: "client", "l/h": "l/h" });
    await you.click("#filters :nth-child(5)");
    expect(await you.words()).toEqual(["l/h", "asap"]);
    await you.click("#forget");
    await you.choose(1);
    await you.page.reload();
    expect(await you.answers()).toEqual({ cx: "client" });
  });

  it("asks before it forgets, and brings the answers back after a reload", async () => {
    await you.open(freshPage());
    await you.type("a");
    await you.click("#forget");
    expect([await you.text("dialog p"), await you.violations()]).toEqual([
      expect.stringContaining("No downloaded file holds 1"),
      [],
    ]);
    await you.type("r\n");
    expect(await you.answers()).toEqual({ ...ASAP, cx: "customer" });
    for (const [button, left] of [
      ["#restore", { ...ASAP, cx: "customer" }],
      ["#erase", ASAP],
    ] as const) {
      await you.click("#forget");
      await you.choose(1);
      await you.page.reload();
      expect(await you.answers()).toEqual(ASAP);
      await you.click(button);
      if (button === "#erase") await you.choose(1);
      expect(await you.answers()).toEqual(left);
    }
    expect(await you.page.$eval("#forgotten", (node) => node.checkVisibility())).toBe(false);
  });

  it("shows where a colleague's file differs, and that the merged answers are in no file", async () => {
    await you.open(freshPage(), 360, 640);
    await you.type("aeleft\n");
    const mine = await you.download();
    const theirs = you.file("theirs.tsv", "cx\tclient\nl/h\tport\nlh\tleft\n");
    await you.scrollTo("#load");
    await you.load(theirs);
    expect([await you.text("dialog h2"), await you.violations()]).toEqual([
      "theirs.tsv differs from you on 2 answers",
      [],
    ]);
    await you.choose(3);
    expect(await you.answers()).toEqual(mine);
    await you.load(theirs);
    await you.click("dialog fieldset:nth-child(2) label:last-child");
    await you.choose(1);
    expect(await you.answers()).toEqual({ ...mine, "l/h": "port", lh: "left" });
    expect(await you.text("#message")).toMatch(/1 of yours stayed and 1 changed. No file holds the merged/);
    expect(await you.page.$eval("#unsaved", (node) => node.checkVisibility() && node.textContent)).toBe(
      "2 changes not downloaded yet",
    );
    await you.load(theirs);
    await you.choose(2);
    expect((await you.answers()).cx).toBe("client");
  });

  it.each([
    ["bare.csv", "CX,customer\rtemp,temperature\r"],
    ["titled.csv", "Our list;\r\n;\r\nMeaning;Short form\r\ncustomer;cx\r\ntemperature;temp\r\n"],
    ["guessed.txt", "before lunch|after work\ncx|customer\ntemp|temperature"],
    ["object.json", '{"cx": "customer", "temp": "temperature"}'],
    ["packed.tsv.gz", gzipSync("cx\tcustomer\ntemp\ttemperature\n")],
  ])("loads %s, as the command does", async (name, content) => {
    await you.open(freshPage());
    await you.load(you.file(name, content));
    expect(await you.answers()).toEqual({ ...ASAP, cx: "customer", temp: "temperature" });
  });

  it("keeps a loaded file's shares and capitals", async () => {
    await you.open(freshPage());
    await you.load(
      you.file("shares.tsv", "original\treplacement\treadings\nblk\t\tblack 75% | block\nTEMP\tagency\t\n"),
    );
    expect(await you.answers()).toEqual({ ...ASAP, blk: "black 0.75 | block 0.25", TEMP: "agency" });
    expect(await you.download()).toEqual({ ...ASAP, blk: ["black", "block"], TEMP: "agency" });
  });

  it("goes on from a loaded file, with a row for each of its answers", async () => {
    await you.open(freshPage());
    await you.load(you.file("notes.csv", "id,note,agent\n1,cx called,ann\n"));
    expect(await you.text("#message")).toContain("Nothing was loaded from notes.csv");
    const table = "\ufefforiginal\treplacement\treadings\r\ncx\tclient\t\r\ncafé\t\tcafé | bar\r\n";
    await you.load(you.file("earlier.tsv", Buffer.from(table, "utf16le")));
    expect(await you.answers()).toEqual({ ...ASAP, cx: "client", café: "café | bar" });
    await you.type("u");
    expect(await you.answers()).toEqual(ASAP);
  });

  it("follows a second tab", async () => {
    await you.open(freshPage());
    const other = await you.page.browser().newPage();
    await other.goto(you.page.url());
    await other.keyboard.type("a");
    await expect.poll(() => you.answers(), PATIENCE).toEqual({ ...ASAP, cx: "customer" });
    await other.close();
  });

  it("says so when the browser stores nothing, and still downloads", async () => {
    await you.open(freshPage());
    await you.page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new Error("full");
      };
    });
    await you.type("a");
    expect(await you.page.$eval("#unstored", (node) => node.checkVisibility())).toBe(true);
    expect(await you.download()).toEqual({ ...ASAP, cx: "customer" });
  });
}

function showing(you: Reviewer): void {
  it("filters, and searches without regard to accents or apostrophes", async () => {
    await you.open(freshPage());
    await you.type("a/CREME’\n");
    expect(await you.words()).toEqual(["crème'd"]);
    await you.type("r/custom");
    expect(await you.words()).toEqual(["cx"]);
    await you.press("Escape");
    const shown = [];
    for (const filter of [2, 3, 4]) {
      await you.click(`#filters :nth-child(${filter})`);
      shown.push((await you.words()).join());
    }
    expect(shown).toEqual(["l/h,blk,temp,2,lh,lhs,work shop", "cx,blk,2,asap", "l/h,crème'd,lh,lhs"]);
  });

  it("puts a search's exact match first, and back in its place afterwards", async () => {
    await you.open(freshPage(["the alh, the alh"]));
    const order = await you.words();
    await you.type("/lh");
    expect(await you.words()).toEqual(["lh", "alh", "lhs"]);
    await you.type("\nrr/");
    expect(await you.answers()).toEqual({ ...ASAP, lh: "lh", alh: "alh" });
    await you.press("Escape");
    expect(await you.words()).toEqual(order);
  });

  it("adds a row for a word that has none, by key or by mouse", async () => {
    await you.open(freshPage());
    await you.type("/Bay\nloading bay\n/shop");
    await you.click("#add");
    await you.type("store\n");
    await you.page.reload();
    expect(await you.download()).toEqual({ ...ASAP, bay: "loading bay", shop: "store" });
  });

  it("draws a guess apart, and does not accept it", async () => {
    await you.open(freshPage());
    expect(await you.text(`${row("temp")} .guess`)).toMatch(/temporary guess · 20%|temperature guess/);
    expect(await you.text(`${row("temp")} .accept`)).toBe("Leave");
    await you.click(`${row("temp")} .accept`);
    expect(await you.answers()).toEqual({ ...ASAP, temp: "temp" });
  });

  it("shows the user's text as text", async () => {
    const data = { ...freshPage(), title: MARKUP };
    data.rows[0].suggestions[0].examples.push({ before: MARKUP, word: "cx", after: "" });
    data.rows[0].suggestions[1].target = MARKUP;
    await you.open(data);
    await you.type("2");
    for (const place of ["#title", ".examples", "#message"]) expect(await you.text(place)).toContain(MARKUP);
    expect(await you.page.$("img")).toBeNull();
  });

  it.each([
    ["a wide window", 1280, 800, 1],
    ["960 px", 960, 700, 1],
    ["200% zoom", 640, 360, 2],
    ["a phone", 320, 568, 1],
  ])("fits %s, with its tools over the rows", async (_, width, height, scale) => {
    await you.open(freshPage(fillerTexts(20)), width, height, scale);
    await you.scrollTo(`${row("zzaaj")} .accept`);
    const misfits = await you.page.$$eval(`#tools > *, ${row("zzaaj")} :is(button, input, p)`, (nodes) =>
      nodes.filter((node) => node.getBoundingClientRect().right > innerWidth).map((node) => node.outerHTML),
    );
    expect(misfits).toEqual([]);
    expect(await you.page.$eval("html", (node) => node.scrollWidth - node.clientWidth)).toBe(0);
    await you.click(`${row("zzaaj")} .accept`);
    await you.type("rr");
    expect(Object.keys(await you.download())).toEqual(["asap", "zzaaj", "zzaak"]);
    await you.click("#search");
    await you.type("blk");
    expect(await you.words()).toEqual(["blk"]);
  });

  it("answers only rows in sight, among 2,000", async () => {
    await you.open(freshPage(fillerTexts(2000)));
    expect(await you.words()).toHaveLength(2001);
    await you.scrollTo(row("zzbaa"));
    await you.type("r");
    expect(await you.download()).toEqual(ASAP);
    await you.type("a");
    await you.press("End");
    await you.settle();
    await you.type("kr");
    await you.scrollTo(row("zzbaa"));
    expect(await you.download()).toEqual({ ...ASAP, cx: "customer", zzcyo: "zzcyo" });
    await you.type("j");
    expect((await you.words(CURRENT))[0]).toMatch(/^zzaz/);
  });

  it.each([
    ["light", 1280],
    ["dark", 360],
  ])("passes axe-core's checks in %s colours at %i px", async (scheme, width) => {
    await you.open(freshPage(), width, 2400);
    await you.page.$eval("html", (node, value) => node.style.setProperty("color-scheme", value), scheme);
    await you.type("aeleft hand\n?");
    await you.settle();
    expect(await you.violations()).toEqual([]);
  });
}

inEachBrowser("the review page", Reviewer, (you) => {
  describe("answering", () => answering(you));
  describe("keeping answers", () => keeping(you));
  describe("showing rows", () => showing(you));
});
