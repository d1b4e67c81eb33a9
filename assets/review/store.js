import { isSame } from "./notation.js";

/**
 * The browser's copy of the answers, which all pages of one text share, whatever overrides file their models have.
 * A word's entry holds its `answer`, the one last `saved` in a file, all that were ever in one (`past`), and how
 * many of the text's overrides `files` the browser had met when it was written.
 */
export class Store {
  /** Set once the browser has refused to read or write: storage may be switched off, or full. */
  hasFailed = false;
  #keys;
  #fileId;

  constructor({ textId, fileId }) {
    const key = `longhand:${textId}`;
    this.#keys = { answers: key, files: `${key}:files`, forgotten: `${key}:forgotten` };
    this.#fileId = fileId;
    const files = this.#get("files");
    if (!files.includes(fileId)) this.#set("files", [...files, fileId]);
  }

  /** `isNewer` tells that an entry was written after this page's file had been seen. */
  read() {
    const place = this.#get("files").indexOf(this.#fileId);
    return this.#get("answers").map(([word, { answer, saved, past = [saved], files = 0 }]) => ({
      word,
      answer,
      saved,
      past,
      isNewer: files > place,
    }));
  }

  /**
   * Writes these words alone, since other tabs share the store, and returns all its entries. `filed` gives a word's
   * answer in this page's file. A cleared answer stays as an entry if a file has ever held it.
   */
  write(records, filed) {
    const entries = new Map(this.#get("answers"));
    const files = this.#get("files").length;
    for (const [word, { answer, saved }] of records) {
      const past = [...(entries.get(word)?.past ?? []), saved, filed(word)].filter(
        (each, at, all) => each.length > 0 && all.findIndex((other) => isSame(other, each)) === at,
      );
      if (answer.length + past.length > 0) entries.set(word, { answer, saved, past, files });
      else entries.delete(word);
    }
    this.#set("answers", [...entries]);
    return entries;
  }

  /** How many answers `restore` would bring back. */
  get forgotten() {
    return this.#get("forgotten").length;
  }

  forget() {
    this.#move("answers", "forgotten", [...this.#get("forgotten"), ...this.#get("answers")]);
  }

  /** Answers that were given since then stay. */
  restore() {
    this.#move("forgotten", "answers", [...this.#get("forgotten"), ...this.#get("answers")]);
  }

  erase() {
    this.#set("forgotten", []);
  }

  /** After a failure the store lacks answers that this tab has, so it is no longer followed. */
  watch(onOtherTab) {
    addEventListener("storage", ({ key }) => {
      if (Object.values(this.#keys).includes(key) && !this.hasFailed) onOtherTab();
    });
  }

  #move(from, to, entries) {
    if (this.#set(to, [...new Map(entries)])) this.#set(from, []);
  }

  #get(name) {
    try {
      return JSON.parse(localStorage.getItem(this.#keys[name])) ?? [];
    } catch {
      this.hasFailed = true;
      return [];
    }
  }

  #set(name, items) {
    try {
      if (items.length > 0) localStorage.setItem(this.#keys[name], JSON.stringify(items));
      else localStorage.removeItem(this.#keys[name]);
      return true;
    } catch {
      this.hasFailed = true;
      return false;
    }
  }
}
