import { button, element, say } from "./dom.js";
import { formatAnswer, isSame, parseAnswer } from "./notation.js";
import { offerOf } from "./offers.js";
import { ReadingView } from "./reading-view.js";
import { counted, describe } from "./wording.js";

/** One word's row. Its controls are updated in place, so that a redraw never takes the focus or a click from one. */
export class RowView {
  #answers;
  #inflections;
  #readings = [];
  #drawn;
  #drawnLines;
  #isCurrent = false;
  /** Whether the box holds typing that is not yet the answer. */
  #isTyping = false;
  #lines = element("div", { className: "readings" });
  #accept = button("accept", () => this.accept());
  #clear = button("clear quiet", () => this.answer([]), "Clear");

  constructor(row, answers, inflections) {
    this.row = row;
    this.word = row.original;
    this.#answers = answers;
    this.#inflections = inflections;
    this.box = element("input", {
      placeholder: "Type an answer",
      ariaLabel: `Answer for ${this.word}`,
      autocomplete: "off",
      autocapitalize: "none",
      oninput: () => {
        this.#isTyping = true;
      },
      // After a look at another window the typing goes on, so a space or a bar at its end must stay.
      onblur: () => (document.activeElement === this.box ? this.#saveTyping() : this.finishTyping()),
    });
    const facts = [
      element("span", { className: `status ${row.status}` }, row.status),
      element("small", {}, row.count > 0 ? counted(row.count, "use") : ""),
    ];
    this.node = element(
      "li",
      { className: "row" },
      element("div", { className: "word" }, element("h2", {}, this.word), ...facts),
      this.#lines,
      element("div", { className: "answer" }, this.box, this.#accept, this.#clear),
    );
  }

  get given() {
    return this.#answers.of(this.word);
  }

  get isAnswered() {
    return this.given.length > 0;
  }

  get offer() {
    return offerOf(this.row, this.#answers, this.#inflections);
  }

  get chosen() {
    return this.isAnswered ? this.given : this.offer.proposal;
  }

  /** Whether the answer holds a reading that no button could bring back. */
  get isTyped() {
    return this.given.some((reading) => !this.offer.readings.some(({ target }) => target === reading));
  }

  answer(readings) {
    this.#answers.set(this.word, readings);
    say(`${this.word}: ${describe(this.word, readings)}.`);
  }

  accept() {
    this.answer(this.chosen);
  }

  toggle(target) {
    const others = this.chosen.filter((reading) => reading !== target);
    if (others.length > 0) this.answer(this.chosen.includes(target) ? others : [...others, target]);
  }

  startTyping() {
    if (!this.isAnswered && !this.chosen.includes(this.word)) this.box.value = formatAnswer(this.chosen);
    this.box.focus();
    this.box.select();
  }

  finishTyping() {
    this.#saveTyping();
    this.cancelTyping();
  }

  cancelTyping() {
    this.#isTyping = false;
    this.box.value = formatAnswer(this.given);
  }

  setCurrent(isCurrent) {
    this.#isCurrent = isCurrent;
    this.draw();
  }

  draw() {
    const { readings, proposal } = this.offer;
    const { word, given, isAnswered } = this;
    const lines = JSON.stringify(readings.map(({ target, like }) => [target, like]));
    const state = JSON.stringify([lines, given, this.#answers.isOwn(word), this.#isCurrent]);
    if (state === this.#drawn) return;
    this.#drawn = state;

    if (lines !== this.#drawnLines) this.#drawReadings(readings);
    this.#drawnLines = lines;
    for (const reading of this.#readings) reading.draw(this.chosen, isAnswered);
    if (!this.#isTyping) this.box.value = formatAnswer(given);
    this.#accept.textContent = isAnswered
      ? `✓ ${this.#answers.isOwn(word) ? "Answered" : "From file"}`
      : isSame(proposal, [word])
        ? "Leave"
        : "Accept";
    this.#accept.ariaDisabled = String(isAnswered);
    this.#clear.classList.toggle("idle", !isAnswered);
    this.node.classList.toggle("answered", isAnswered);
    this.node.ariaLabel = `${word}, ${isAnswered ? "answered" : "proposed"}: ${describe(word, isAnswered ? given : proposal)}`;
    this.node.ariaCurrent = String(this.#isCurrent);
    // Tab visits one row only, or nothing after the list could be reached.
    for (const stop of [this.node, ...this.node.querySelectorAll("button, input")]) {
      stop.tabIndex = this.#isCurrent ? 0 : -1;
    }
  }

  #saveTyping() {
    if (this.#isTyping) this.answer(parseAnswer(this.box.value));
  }

  #drawReadings(readings) {
    this.#readings = readings.map(
      (reading, rank) => new ReadingView(reading, reading.target === this.word ? "r" : `${rank + 1}`, this),
    );
    this.#lines.replaceChildren(...this.#readings.map(({ node }) => node));
  }
}
