import { byId, say, setUsable } from "./dom.js";
import { History } from "./history.js";
import { type Block, blocksOf, type Part, partsOf } from "./parts.js";
import { counted } from "./wording.js";

/** A browser lays out all of a text box at once, which takes seconds for a few megabytes or many lines. */
const MOST_CHARACTERS = 50_000;
const MOST_LINES = 2000;
/** Inputs of which a run is undone in one step. */
const TYPING = /^(insert(Composition)?Text|deleteContent\w+)$/;

interface Draft {
  text: string;
  /** Whether it is too long for the box, which then shows a part of it. */
  isHeld: boolean;
  caret: number;
}

/**
 * The user's text, and which part of it is shown. The browser's own undo knows only what is in the box, and
 * nothing that a script put there, so the editor keeps the history.
 */
export class Editor {
  blocks: Block[] = [];
  parts: Part[] = [];
  shown = 0;
  readonly #box = byId<HTMLTextAreaElement>("text");
  readonly #history: History<Draft>;
  /** The type of input that would go on with the last step. */
  #run: string | undefined;

  constructor(
    text: string,
    private readonly onChange: () => void,
  ) {
    // Text that was typed before the script came stays.
    this.#history = new History<Draft>({ text: this.#box.value || text, isHeld: false, caret: 0 });
    this.#draw();
    this.#box.onbeforeinput = (event) => this.#beforeInput(event);
    this.#box.oninput = (event) => this.#afterInput((event as InputEvent).inputType);
    document.addEventListener("keydown", (event) => this.#onKey(event));
    byId("undo").onclick = () => this.#step("undo");
    byId("clear").onclick = () => {
      this.replace("");
      this.#box.focus();
    };
  }

  get text(): string {
    return this.#history.present.text;
  }

  /** The place of the caret in the part that is shown, if the user is typing. */
  get caret(): number | undefined {
    if (this.#box.readOnly || document.activeElement !== this.#box) return undefined;
    return this.#box.selectionEnd - this.parts[this.shown].start;
  }

  replace(text: string): void {
    if (text !== this.text) this.#add({ text, isHeld: false, caret: 0 }, undefined);
  }

  show(index: number): void {
    this.shown = index;
    if (!this.#box.readOnly) return;
    this.#box.value = this.parts[index].text;
    this.#box.scrollTop = 0;
  }

  #onKey(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    // In a layout of another script, shortcuts go by the key's place.
    const key = /^\p{ASCII}+$/u.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
    if (key !== "Z" && !(key === "Y" && event.ctrlKey)) return;
    event.preventDefault();
    this.#step(key === "Y" || event.shiftKey ? "redo" : "undo");
  }

  #beforeInput(event: InputEvent): void {
    if (event.inputType.startsWith("history")) {
      event.preventDefault();
      this.#step(event.inputType === "historyUndo" ? "undo" : "redo");
      return;
    }
    const { value, selectionStart, selectionEnd, readOnly } = this.#box;
    const hasMoved = [selectionStart, selectionEnd].some((at) => at !== this.#history.present.caret);
    if (hasMoved && !event.isComposing) this.#run = undefined;
    const pasted = readOnly ? "" : (event.data ?? "");
    if (pasted.length <= MOST_CHARACTERS && pasted.split("\n").length <= MOST_LINES) return;
    event.preventDefault();
    const text = value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
    this.#add({ text, isHeld: true, caret: 0 }, undefined);
  }

  #afterInput(type: string): void {
    const { value, selectionEnd, readOnly } = this.#box;
    // The box has only a part of a held text, so nothing that is done to it may stand for the whole.
    if (readOnly) this.show(this.shown);
    else this.#add({ text: value, isHeld: false, caret: selectionEnd }, TYPING.test(type) ? type : undefined);
  }

  #add(draft: Draft, run: string | undefined): void {
    this.#history.add(draft, run !== undefined && run === this.#run);
    this.#run = run;
    this.#draw();
    this.onChange();
  }

  #step(way: "undo" | "redo"): void {
    const before = this.#history.present;
    this.#history[way]();
    if (this.#history.present === before) return;
    this.#run = undefined;
    this.#draw();
    this.onChange();
  }

  #draw(): void {
    const { text, isHeld, caret } = this.#history.present;
    const box = this.#box;
    box.readOnly = isHeld;
    if (!isHeld && box.value !== text) {
      box.value = text;
      box.setSelectionRange(caret, caret);
    }
    this.blocks = blocksOf(text);
    this.parts = this.blocks.flatMap(partsOf);
    this.show(this.parts.findLastIndex(({ start }) => start <= caret));
    setUsable("undo", this.#history.canUndo);
    const note = isHeld ? ": too long to edit here, so one part is shown at a time. Undo, or clear it." : "";
    say("text-note", counted(text.length, "character") + note);
  }
}
