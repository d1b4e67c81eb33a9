import { byId, say } from "./dom.js";
import { type Part, partsOf } from "./parts.js";
import { counted } from "./wording.js";

/** A browser lays out all of a text box at once, which takes seconds for a few megabytes or many lines. */
const MOST_CHARACTERS = 50_000;
const MOST_LINES = 2000;

/** The user's text, and which part of it is shown. A text too long for the box is held outside it. */
export class Editor {
  parts: Part[] = [];
  shown = 0;
  readonly #box = byId<HTMLTextAreaElement>("text");

  constructor(
    text: string,
    private readonly onChange: () => void,
  ) {
    // Text that was typed before the script came stays.
    this.#take(this.#box.value || text, false);
    this.#box.oninput = () => this.#change(this.#box.value, false);
    this.#box.onbeforeinput = (event) => this.#holdIfLong(event);
    byId("clear").onclick = () => {
      this.#change("", false);
      this.#box.focus();
    };
  }

  /** The place of the caret in the part that is shown, if the user is typing. */
  get caret(): number | undefined {
    if (this.#box.readOnly || document.activeElement !== this.#box) return undefined;
    return this.#box.selectionEnd - this.parts[this.shown].start;
  }

  show(index: number): void {
    this.shown = index;
    if (!this.#box.readOnly) return;
    this.#box.value = this.parts[index].text;
    this.#box.scrollTop = 0;
  }

  #holdIfLong(event: InputEvent): void {
    const { value, selectionStart, selectionEnd, readOnly } = this.#box;
    const pasted = readOnly ? "" : (event.data ?? "");
    if (pasted.length <= MOST_CHARACTERS && pasted.split("\n").length <= MOST_LINES) return;
    event.preventDefault();
    this.#change(value.slice(0, selectionStart) + pasted + value.slice(selectionEnd), true);
  }

  #change(text: string, held: boolean): void {
    this.#take(text, held);
    this.onChange();
  }

  #take(text: string, held: boolean): void {
    const box = this.#box;
    box.readOnly = held;
    if (!held && box.value !== text) box.value = text;
    this.parts = partsOf(text);
    const caret = held ? 0 : box.selectionEnd;
    this.show(this.parts.findLastIndex(({ start }) => start <= caret));
    const note = held ? ": too long to edit here, so one part is shown at a time. Clear to start again." : "";
    say("text-note", counted(text.length, "character") + note);
  }
}
