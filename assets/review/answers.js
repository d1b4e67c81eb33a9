// The one model of answers. An answer is the list of readings that a word may have, in which the word itself
// stands for "leave it". An empty list is no answer.

import { isSame } from "./notation.js";

/** The two steps of the history that act on the store as a whole. Each undoes the other. */
const [FORGET, RESTORE] = [new Map(), new Map()];

/**
 * Each word has a record of its `answer` now, and of the one last `saved` in a file: the model's own overrides,
 * a download, or a loaded file that held all the answers. A step of the history is a Map from words to fields of their records.
 */
export class Answers {
  #filed;
  #store;
  #records;
  #undoSteps = [];
  #redoSteps = [];
  /** The words for which the model's file has replaced an answer of this browser, each with that answer. */
  overruled = new Map();
  onchange = () => {};

  /** `filed` maps words to their answers in the model's overrides file. */
  constructor(filed, store) {
    this.#filed = filed;
    this.#store = store;
    this.#readStore();
  }

  of(word) {
    return this.#record(word).answer;
  }

  /** Every word that has an answer, or has had one in a file. A download names them all. */
  words() {
    return [...new Set([...this.#filed.keys(), ...this.#records.keys()])];
  }

  isNamed(word) {
    return this.#filed.has(word) || this.#records.has(word);
  }

  /** Whether the answer differs from that of the model's file, and so comes from this browser. */
  isOwn(word) {
    return !isSame(this.of(word), this.#filedAnswer(word));
  }

  /** How many answers no file holds. */
  get unsaved() {
    return [...this.#records.values()].filter(({ answer, saved }) => !isSame(answer, saved)).length;
  }

  get canUndo() {
    return this.#undoSteps.length > 0;
  }

  get canRedo() {
    return this.#redoSteps.length > 0;
  }

  set(word, answer) {
    if (!isSame(answer, this.of(word))) this.#take(new Map([[word, { answer }]]));
  }

  /** Takes a file's answers in place of those for the same words. They count as saved if there are no others. */
  load(loaded) {
    const isWhole = this.words().every((word) => loaded.has(word));
    const changes = [...loaded].filter(([word, answer]) => answer.length > 0 || this.isNamed(word));
    this.#take(
      new Map(changes.map(([word, answer]) => [word, isWhole ? { answer, saved: answer } : { answer }])),
    );
  }

  /** Goes back to the model's file alone. */
  forget() {
    this.#take(FORGET);
  }

  restore() {
    this.#take(RESTORE);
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
    this.#readStore();
    const isIntact = (step) =>
      [...step.keys()].every((word) => isSame(before.get(word) ?? [], this.of(word)));
    this.#undoSteps = this.#undoSteps.filter(isIntact);
    this.#redoSteps = this.#redoSteps.filter(isIntact);
    this.onchange();
  }

  #filedAnswer(word) {
    return this.#filed.get(word) ?? [];
  }

  #record(word) {
    return this.#records.get(word) ?? { answer: this.#filedAnswer(word), saved: this.#filedAnswer(word) };
  }

  /**
   * The model's file wins only for a word that it names, and only with an answer that is news to this browser. One
   * that the browser has since changed is just an earlier download's.
   */
  #readStore() {
    this.#records = new Map();
    this.overruled.clear();
    for (const { word, answer, saved, past, isNewer } of this.#store.read()) {
      const filed = this.#filed.get(word);
      if (filed && isSame(filed, answer) && !isNewer) continue;
      if (!filed || isNewer || past.some((each) => isSame(each, filed)))
        this.#records.set(word, { answer, saved });
      else this.overruled.set(word, answer);
    }
  }

  #take(step) {
    this.#redoSteps = [step];
    this.redo();
  }

  #replay(from, to) {
    const step = from.pop();
    if (!step) return [];
    if (step === FORGET || step === RESTORE) {
      to.push(step === FORGET ? RESTORE : FORGET);
      return this.#swapStore(step === FORGET);
    }
    const present = (word, fields) => Object.keys(fields).map((name) => [name, this.#record(word)[name]]);
    to.push(new Map([...step].map(([word, fields]) => [word, Object.fromEntries(present(word, fields))])));
    this.#apply(step);
    return [...step.keys()];
  }

  #swapStore(forgets) {
    const before = new Map(this.words().map((word) => [word, this.of(word)]));
    if (forgets) this.#store.forget();
    else this.#store.restore();
    // A store that has failed lacks answers of this tab, which reading it again would lose.
    if (!this.#store.hasFailed) this.#readStore();
    this.onchange();
    return [...new Set([...before.keys(), ...this.words()])].filter(
      (word) => !isSame(before.get(word) ?? [], this.of(word)),
    );
  }

  #apply(step) {
    const records = [...step].map(([word, fields]) => [word, { ...this.#record(word), ...fields }]);
    const named = this.#store.write(records, (word) => this.#filedAnswer(word));
    for (const [word, record] of records) {
      this.overruled.delete(word);
      if (named.has(word)) this.#records.set(word, record);
      else this.#records.delete(word);
    }
    this.onchange();
  }
}
