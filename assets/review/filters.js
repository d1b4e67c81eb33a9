import { button, byId, element } from "./dom.js";
import { tidy } from "./notation.js";
import { number } from "./wording.js";

/** Without case, accents or curls in apostrophes. */
const plain = (text) => tidy(text).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const searchedWord = () => tidy(byId("search").value).toLowerCase();

/** The search box and the buttons that narrow the list. */
export class Filters {
  #list;
  #filters;
  #chosen;

  constructor(list, answers) {
    this.#list = list;
    this.#filters = [
      ["All", () => true],
      ["Undecided", ({ isAnswered }) => !isAnswered],
      ["Changed", ({ row }) => row.suggestions.some(({ count }) => count > 0)],
      ["Unknown", ({ row }) => row.status === "unknown"],
      ["In this browser", ({ word }) => answers.isOwn(word)],
      ["From the file", ({ word, isAnswered }) => isAnswered && !answers.isOwn(word)],
    ].map(([name, test], index) => {
      const tally = element("small", {});
      return { test, tally, node: button("filter", () => this.#choose(index), name, " ", tally) };
    });
    byId("filters").append(...this.#filters.map(({ node }) => node));
    byId("search").oninput = () => this.#narrow();
    byId("search").onkeydown = (event) => this.#leaveSearch(event);
    byId("add").onclick = () => this.#addWord();
  }

  draw() {
    const views = [...this.#list.views.values()];
    for (const { test, tally } of this.#filters) tally.textContent = number(views.filter(test).length);
  }

  reset() {
    byId("search").value = "";
    this.#choose(0);
  }

  #choose(index) {
    this.#chosen = this.#filters[index];
    for (const filter of this.#filters) filter.node.ariaPressed = String(filter === this.#chosen);
    this.#narrow();
  }

  #narrow() {
    const query = plain(byId("search").value);
    const matches = ({ given, offer }) =>
      [...given, ...offer.readings.map(({ target }) => target)].some((text) => plain(text).includes(query));
    const { views } = this.#list;
    const exact = views.get(searchedWord()) ?? [...views.values()].find(({ word }) => plain(word) === query);
    this.#list.show((view) => this.#chosen.test(view) && (query === "" || matches(view)), exact);
    byId("unlisted").hidden = query === "" || views.has(searchedWord());
    byId("add").textContent = `Add a row for “${searchedWord()}”`;
    scrollTo(0, 0);
  }

  #addWord() {
    this.#list.addWord(searchedWord());
    this.#narrow();
    this.#list.goTo(this.#list.current);
    this.#list.current.startTyping();
  }

  /** Enter goes to the first match, or with none adds a row. Escape ends the search, and stays on that row. */
  #leaveSearch(event) {
    if (event.isComposing || !["Enter", "ArrowDown", "Escape"].includes(event.key)) return;
    event.preventDefault();
    const view = this.#list.current;
    if (event.key === "Enter" && !view && !byId("unlisted").hidden) return this.#addWord();
    if (event.key === "Escape") {
      byId("search").value = "";
      this.#narrow();
    }
    this.#list.goTo(view ?? this.#list.current);
  }
}
