import { ask } from "./dialog.js";
import { byId, element, say } from "./dom.js";
import { loadFile } from "./load.js";
import { formatOverrides } from "./overrides-file.js";
import { counted, describe, number, percent } from "./wording.js";

/** What acts on all the answers: undo and redo, files, and the tally. */
export class Toolbar {
  #data;
  #answers;
  #list;
  #store;

  constructor(data, answers, list, store) {
    this.#store = store;
    this.#data = data;
    this.#answers = answers;
    this.#list = list;
    byId("undo").onclick = () => this.undo();
    byId("redo").onclick = () => this.redo();
    byId("download").onclick = ({ detail }) => detail > 1 || this.download();
    byId("forget").onclick = ({ detail }) => detail > 1 || this.#forget();
    byId("restore").onclick = () => this.#restore();
    byId("erase").onclick = ({ detail }) => detail > 1 || this.#erase();
    byId("load").onclick = () => byId("file").click();
    byId("file").onchange = () => this.#load(byId("file").files[0]);
  }

  draw() {
    const { doubtfulUses, words } = this.#data;
    const answered = [...this.#list.views.values()].filter(({ isAnswered }) => isAnswered);
    const covered = answered.reduce((sum, { row }) => sum + row.count, 0);
    const whole = doubtfulUses || 1;
    byId("progress").value = covered / whole;
    byId("covered").textContent = `${percent(covered, whole)} of ${counted(doubtfulUses, "use")} answered`;
    byId("scale").textContent = `${number(doubtfulUses)} of your text's ${number(words)} words`;
    const { unsaved, overruled } = this.#answers;
    byId("unsaved").textContent = unsaved > 0 ? `${counted(unsaved, "change")} not downloaded yet` : "";
    const replaced = Array.from(overruled, ([word, answer]) => `${word} (you had ${describe(word, answer)})`);
    byId("overruled").hidden = replaced.length === 0;
    byId("overruled").textContent =
      `The model's overrides file replaces this browser's answer for ${replaced.join(", ")}.`;
    byId("forgotten").hidden = this.#store.forgotten === 0;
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
    const rows = this.#answers.words().map((word) => [word, this.#answers.of(word)]);
    const answered = rows.filter(([, answer]) => answer.length > 0);
    const file = new Blob([formatOverrides(rows)], { type: "text/tab-separated-values" });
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

  async #forget() {
    if (this.#store.hasFailed || this.#store.read().length === 0)
      return say("This browser stores no answers.");
    const { unsaved } = this.#answers;
    const loss = unsaved > 0 ? ` No downloaded file holds ${number(unsaved)} of them.` : "";
    const text = `Every page of this text goes back to the answers of its model's overrides file.${loss}`;
    if (!(await ask("Forget this browser's answers?", [element("p", {}, text)], ["Forget them"]))) return;
    this.#answers.forget();
    say("Forgot this browser's answers. You can bring them back until you delete them for good.");
  }

  #restore() {
    this.#answers.restore();
    byId("forget").focus();
    say("Brought back the forgotten answers.");
  }

  async #erase() {
    if (!(await ask("Delete the forgotten answers for good?", [], ["Delete them"]))) return;
    this.#store.erase();
    this.draw();
    byId("forget").focus();
    say("Deleted the forgotten answers.");
  }

  async #load(file) {
    if (!file) return;
    await loadFile(file, this.#answers, (word) => this.#list.views.get(word)?.row.isWord === false);
    byId("file").value = "";
  }
}
