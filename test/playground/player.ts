import { expect } from "vitest";
import { PATIENCE, Visitor } from "../support/browser.js";

/** Uses the playground. */
export class Player extends Visitor {
  async open(url: string, width = 1280, height = 800): Promise<void> {
    await this.page.setViewport({ width, height });
    await this.page.goto(url);
    await this.page.bringToFront();
  }

  sees(selector: string) {
    return expect.poll(() => this.text(selector), PATIENCE);
  }

  /** Waits for the model and for the result of the text as it stands. */
  async result(): Promise<string> {
    await this.page.waitForSelector('#result[aria-busy="false"]');
    return this.text("#result");
  }

  async write(text: string): Promise<string> {
    await this.click("#clear");
    await this.type(text);
    return this.result();
  }

  input(): Promise<string> {
    return this.page.$eval("textarea", ({ value }) => value);
  }

  /** Pastes from the real clipboard, after or in place of a text that is not empty. */
  async pasteOn(text: string, replacesAll = false): Promise<void> {
    await this.page.evaluate((pasted) => {
      const fill = (event: ClipboardEvent) => {
        event.preventDefault();
        event.clipboardData?.setData("text/plain", pasted);
        event.clipboardData?.setData("text/html", pasted);
      };
      document.addEventListener("copy", fill, { once: true });
    }, text);
    for (const key of ["KeyA", "KeyC"] as const) await this.press(key, "Control");
    if (!replacesAll) await this.press("ArrowRight");
    await this.press("KeyV", "Control");
  }

  async paste(text: string): Promise<string> {
    await this.write("x");
    await this.pasteOn(text, true);
    await this.sees("#text-note").toContain(`${text.length.toLocaleString("en")} characters`);
    return this.result();
  }

  /** What the real clipboard holds. */
  async clipboard(): Promise<string> {
    const pasted = await this.page.evaluateHandle(() => ({
      text: new Promise((resolve) => {
        const take = (event: ClipboardEvent) => {
          event.preventDefault();
          resolve(event.clipboardData?.getData("text/plain"));
        };
        document.addEventListener("paste", take, { once: true });
      }),
    }));
    await this.click("#clear");
    await this.press("KeyV", "Control");
    return pasted.evaluate(({ text }) => text as Promise<string>);
  }

  /** Each mark's text, and the confidence that is drawn after it. */
  marks(): Promise<string[]> {
    return this.page.$$eval(".mark", (nodes) =>
      nodes.map((node) => `${node.textContent} ${node.dataset.confidence ?? "?"}`),
    );
  }

  readings(): Promise<string[]> {
    return this.page.$$eval("#readings li", (rows) =>
      rows.map((row) => `${row.firstChild?.textContent} ${row.lastChild?.textContent}`),
    );
  }

  focused(): Promise<string> {
    return this.page.evaluate(
      () => document.activeElement?.id || (document.activeElement?.textContent ?? ""),
    );
  }

  async load(name: string, bytes: string | Uint8Array): Promise<void> {
    await (await this.page.$("input#file"))?.uploadFile(this.file(name, bytes));
  }

  chosenModel(): Promise<string | undefined> {
    return this.page.$eval("select", (menu) => menu.selectedOptions[0]?.text);
  }
}
