// The one model of answers. An answer is the list of readings that a word may have, in which the word itself
// stands for "leave it". An empty list is no answer.

export const isSame = (one, other) =>
  one.length === other.length && one.every((each) => other.includes(each));

/**
 * Each word has a record of its `answer` now, and of the one last `saved` in a file: the model's own overrides,
 * a download, or a file that was loaded. A step of the history is a Map from words to fields of their records.
 */
export class Answers {
  #filed;
  #store;
  #records;
  #undoSteps = [];
  #redoSteps = [];
  onchange = () => {};

  /** `filed` maps words to their answers in the model's overrides file. */
  constructor(filed, store) {
    this.#filed = filed;
    this.#store = store;
    this.#records = this.#readStore();
  }

  of(word) {
    return this.#record(word).answer;
  }

  /** Every word that has an answer, or has had one in a file. */
  words() {
    return [...new Set([...this.#filed.keys(), ...this.#records.keys()])];
  }

  /** Whether the answer differs from that of the model's file, and so comes from this browser. */
  isOwn(word) {
    return !isSame(this.of(word), this.#filedAnswer(word));
  }

  isUnsaved(word) {
    const { answer, saved } = this.#record(word);
    return !isSame(answer, saved);
  }

  get canUndo() {
    return this.#undoSteps.length > 0;
  }

  get canRedo() {
    return this.#redoSteps.length > 0;
  }

  set(word, answer) {
    if (!isSame(answer, this.of(word))) this.#take([[word, { answer }]]);
  }

  /** Takes a file's answers in place of those for the same words. */
  load(loaded) {
    this.#take([...loaded].map(([word, answer]) => [word, { answer, saved: answer }]));
  }

  /** Goes back to the model's file alone. */
  forget() {
    this.#take([...this.#records.keys()].map((word) => [word, this.#firstRecord(word)]));
  }

  markSaved() {
    this.#apply(new Map(this.words().map((word) => [word, { saved: this.of(word) }])));
  }

  /** Returns the words that it changed, as `redo` does. */
  undo() {
    return this.#replay(this.#undoSteps, this.#redoSteps);
  }

  redo() {
    return this.#replay(this.#redoSteps, this.#undoSteps);
  }

  /** Takes up what another tab stored. Steps that would overwrite its answers leave the history. */
  sync() {
    const before = new Map(this.words().map((word) => [word, this.of(word)]));
    this.#records = this.#readStore();
    const isIntact = (step) =>
      [...step.keys()].every((word) => isSame(before.get(word) ?? [], this.of(word)));
    this.#undoSteps = this.#undoSteps.filter(isIntact);
    this.#redoSteps = this.#redoSteps.filter(isIntact);
    this.onchange();
  }

  #filedAnswer(word) {
    return this.#filed.get(word) ?? [];
  }

  #firstRecord(word) {
    return { answer: this.#filedAnswer(word), saved: this.#filedAnswer(word) };
  }

  #record(word) {
    return this.#records.get(word) ?? this.#firstRecord(word);
  }

  /**
   * The file wins. Of what was stored before the model's file last changed, an answer only holds if it was never
   * downloaded, and nobody has since changed that word in the file.
   */
  #readStore() {
    const holds = ({ word, answer, saved, isCurrent }) =>
      isCurrent || (!isSame(answer, saved) && isSame(saved, this.#filedAnswer(word)));
    const held = this.#store.read().filter(holds);
    return new Map(held.map(({ word, answer, saved }) => [word, { answer, saved }]));
  }

  #take(changes) {
    if (changes.length === 0) return;
    this.#redoSteps = [new Map(changes)];
    this.redo();
  }

  #replay(from, to) {
    const step = from.pop();
    if (!step) return [];
    const present = (word, fields) => Object.keys(fields).map((name) => [name, this.#record(word)[name]]);
    to.push(new Map([...step].map(([word, fields]) => [word, Object.fromEntries(present(word, fields))])));
    this.#apply(step);
    return [...step.keys()];
  }

  #apply(step) {
    for (const [word, fields] of step) {
      this.#records.set(word, { ...this.#record(word), ...fields });
      if (!this.isOwn(word) && !this.isUnsaved(word)) this.#records.delete(word);
    }
    this.#store.write([...step.keys()].map((word) => [word, this.#records.get(word)]));
    this.onchange();
  }
}
