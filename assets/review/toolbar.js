import { byId, element, say } from "./dom.js";
import { formatOverrides, parseOverrides } from "./overrides-file.js";
import { counted, describe, number, percent } from "./wording.js";

/** What acts on all the answers: undo and redo, files, and the tally. */
export class Toolbar {
  #data;
  #answers;
  #list;

  constructor(data, answers, list) {
    this.#data = data;
    this.#answers = answers;
    this.#list = list;
    byId("undo").onclick = () => this.undo();
    byId("redo").onclick = () => this.redo();
    byId("download").onclick = ({ detail }) => detail > 1 || this.download();
    byId("forget").onclick = ({ detail }) => detail > 1 || this.#forget();
    byId("load").onclick = () => byId("file").click();
    byId("file").onchange = () => this.#load(byId("file").files[0]);
  }

  get unsaved() {
    return this.#answers.words().filter((word) => this.#answers.isUnsaved(word)).length;
  }

  draw() {
    const { doubtfulUses, words } = this.#data;
    const answered = [...this.#list.views.values()].filter(({ isAnswered }) => isAnswered);
    const covered = answered.reduce((sum, { row }) => sum + row.count, 0);
    const whole = doubtfulUses || 1;
    byId("progress").value = covered / whole;
    byId("covered").textContent = `${percent(covered, whole)} of ${counted(doubtfulUses, "use")} answered`;
    byId("scale").textContent = `${number(doubtfulUses)} of your text's ${number(words)} words`;
    byId("unsaved").textContent =
      this.unsaved > 0 ? `${counted(this.unsaved, "change")} not downloaded yet` : "";
    byId("undo").ariaDisabled = String(!this.#answers.canUndo);
    byId("redo").ariaDisabled = String(!this.#answers.canRedo);
  }

  undo() {
    this.#report(this.#answers.undo(), "Undone", "There is nothing to undo.");
  }

  redo() {
    this.#report(this.#answers.redo(), "Redone", "There is nothing to redo.");
  }

  download() {
    const answered = this.#answers
      .words()
      .map((word) => [word, this.#answers.of(word)])
      .filter(([, answer]) => answer.length > 0);
    const file = new Blob([formatOverrides(answered)], { type: "text/tab-separated-values" });
    element("a", { href: URL.createObjectURL(file), download: "overrides.tsv" }).click();
    this.#answers.markSaved();
    say(
      `Downloaded ${counted(answered.length, "answer")}. ` +
        "Now run your longhand train command again, with --overrides overrides.tsv.",
    );
  }

  #report(words, done, nothing) {
    const [word] = words;
    if (words.length !== 1) return say(word ? `${done}: ${counted(words.length, "answer")}.` : nothing);
    say(`${done}. ${word}: ${describe(word, this.#answers.of(word))}.`);
    this.#list.point(this.#list.views.get(word));
  }

  #forget() {
    const count = this.#answers.words().filter((word) => this.#answers.isOwn(word)).length;
    this.#answers.forget();
    say(
      count > 0
        ? `Forgot ${counted(count, "answer")}. Undo brings them back.`
        : "This browser has no answers.",
    );
  }

  #load(file) {
    if (!file) return;
    // Unlike `file.text()`, this follows a byte order mark, which a spreadsheet's UTF-16 has.
    const reader = new FileReader();
    reader.onloadend = () => {
      byId("file").value = "";
      try {
        if (reader.error) throw new Error("it could not be read");
        const loaded = parseOverrides(reader.result);
        this.#answers.load(loaded);
        say(`Loaded ${counted(loaded.size, "answer")} from ${file.name}.`);
      } catch (error) {
        say(`Nothing was loaded from ${file.name}: ${error.message}.`);
      }
    };
    reader.readAsText(file);
  }
}
