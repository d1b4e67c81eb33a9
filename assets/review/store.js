/** The browser's copy of the records of answers, each marked with the overrides file that it was made over. */
export class Store {
  /** Set once the browser has refused to read or write: storage may be switched off, or full. */
  hasFailed = false;
  #key;
  #fileId;

  constructor({ textId, fileId }) {
    this.#key = `longhand:${textId}`;
    this.#fileId = fileId;
  }

  read() {
    return [...this.#entries()].map(([word, { answer, saved, fileId }]) => ({
      word,
      answer,
      saved,
      isCurrent: fileId === this.#fileId,
    }));
  }

  /** Writes these words alone, since other tabs share the store. A word with no record is removed. */
  write(records) {
    const entries = this.#entries();
    for (const [word, record] of records) {
      if (record) entries.set(word, { ...record, fileId: this.#fileId });
      else entries.delete(word);
    }
    try {
      if (entries.size > 0) localStorage.setItem(this.#key, JSON.stringify([...entries]));
      else localStorage.removeItem(this.#key);
    } catch {
      this.hasFailed = true;
    }
  }

  /** After a failure the store lacks answers that this tab has, so it is no longer followed. */
  watch(onOtherTab) {
    addEventListener("storage", ({ key }) => {
      if (key === this.#key && !this.hasFailed) onOtherTab();
    });
  }

  #entries() {
    try {
      return new Map(JSON.parse(localStorage.getItem(this.#key)));
    } catch {
      this.hasFailed = true;
      return new Map();
    }
  }
}
