import { button, element } from "./dom.js";
import { counted, percent } from "./wording.js";

/** Whether it is a reading that the model has, but applied nowhere. An earlier answer has a confidence of 1. */
const isGuess = ({ count, confidence }) => count === 0 && confidence < 1;

function noteOf(reading) {
  const { like, count, confidence } = reading;
  if (like) return `like ${like}`;
  const facts = [
    isGuess(reading) && "guess",
    count > 0 && counted(count, "use"),
    confidence < 1 && percent(confidence),
  ];
  return facts.filter(Boolean).join(" · ");
}

function exampleOf({ before, word, after }) {
  return element("p", { dir: "auto" }, before, element("mark", {}, word), after);
}

/** One line of a row: a button that picks the reading, one that adds it to others or drops it, and its examples. */
export class ReadingView {
  #pick;
  #toggle;
  #name;

  /** `key` is the key that picks it. `row` is the RowView that it answers. */
  constructor(reading, key, row) {
    const { target } = reading;
    const isKeep = target === row.word;
    this.target = target;
    this.#name = isKeep ? "leave as it is" : target;
    this.#pick = button(
      isGuess(reading) ? "pick guess" : "pick",
      () => row.answer([target]),
      element("kbd", { ariaHidden: "true" }, key),
      element(isKeep ? "i" : "b", {}, this.#name),
      " ",
      element("small", {}, noteOf(reading)),
    );
    this.#toggle = button("toggle quiet", () => row.toggle(target));
    const examples = element("div", { className: "examples" }, ...reading.examples.map(exampleOf));
    this.node = element("div", { className: "reading" }, this.#pick, this.#toggle, examples);
  }

  /** `chosen` is the row's answer, or while it has none, its proposal. */
  draw(chosen, isAnswered) {
    const isChosen = chosen.includes(this.target);
    const verb = isChosen ? "drop" : "also";
    this.#pick.ariaPressed = String(isChosen && isAnswered);
    this.#pick.classList.toggle("proposed", isChosen && !isAnswered);
    this.#toggle.textContent = `${isChosen ? "−" : "+"} ${verb}`;
    this.#toggle.ariaLabel = `${verb}: ${this.#name}`;
    this.#toggle.classList.toggle("idle", isChosen && chosen.length === 1);
  }
}
