import { byId } from "./dom.js";
import { RowView } from "./row-view.js";
import { isOnScreen, reveal } from "./viewport.js";

const bareRow = (original, status) => ({
  original,
  status,
  count: 0,
  suggestions: [],
  kept: { count: 0, examples: [] },
  relatives: [],
});

/** The rows, which of them are shown, and the current one, on which keys act. */
export class RowList {
  /** Words to their RowViews, in the order of the page but for a search's exact match. */
  views = new Map();
  current;
  /** The row that has been moved to the top. */
  #first;
  #answers;
  #inflections;

  constructor({ rows, answeredRows, inflections }, answers) {
    this.#answers = answers;
    this.#inflections = inflections;
    for (const row of [...rows, ...answeredRows]) this.#add(row);
    // The second click of a double-click would land on whatever the first one put under the pointer.
    byId("rows").addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
  }

  get shown() {
    const views = new Set([this.#first, ...this.views.values()]);
    return [...views].filter((view) => view && !view.node.hidden);
  }

  /** Every answer gets a row, so that nothing is downloaded that cannot be seen. */
  draw() {
    for (const word of this.#answers.words()) if (!this.views.has(word)) this.#add(bareRow(word, "earlier"));
    for (const view of this.views.values()) view.draw();
  }

  /** Rows are only hidden here, and not as they are answered, so that none moves under the pointer. */
  show(isWanted, first) {
    for (const view of this.views.values()) view.node.hidden = view !== first && !isWanted(view);
    this.#putFirst(first);
    byId("empty").hidden = this.shown.length > 0;
    this.setCurrent(this.shown[0]);
  }

  setCurrent(view) {
    if (view === this.current) return;
    this.current?.setCurrent(false);
    this.current = view;
    view?.setCurrent(true);
  }

  /** Makes a row the current one and brings it into sight, even if the filter hides it. */
  point(view) {
    view.node.hidden = false;
    byId("empty").hidden = true;
    this.setCurrent(view);
    reveal(view.node);
  }

  goTo(view) {
    if (!view) return;
    this.point(view);
    view.node.focus({ preventScroll: true });
  }

  /** After scrolling away from the current row, moving starts again from what is in sight. */
  move(step) {
    const { shown, current } = this;
    if (!current) return;
    if (isOnScreen(current.node)) this.goTo(shown[shown.indexOf(current) + step] ?? current);
    else this.goTo(shown.find(({ node }) => isOnScreen(node)) ?? current);
  }

  /** Goes to the next row that has no answer. */
  advance() {
    const { shown, current } = this;
    this.goTo(shown.slice(shown.indexOf(current) + 1).find(({ isAnswered }) => !isAnswered) ?? current);
  }

  /** A row for a word that the review does not list. */
  addWord(word) {
    this.#add(bareRow(word, "added"));
    this.views.get(word).draw();
  }

  #putFirst(view) {
    if (view === this.#first) return;
    const views = [...this.views.values()];
    if (this.#first)
      byId("rows").insertBefore(this.#first.node, views[views.indexOf(this.#first) + 1]?.node ?? null);
    if (view) byId("rows").prepend(view.node);
    this.#first = view;
  }

  #add(row) {
    const view = new RowView(row, this.#answers, this.#inflections);
    // Safari gives a button no focus when it is clicked.
    for (const type of ["focusin", "click"]) view.node.addEventListener(type, () => this.setCurrent(view));
    this.views.set(row.original, view);
    byId("rows").append(view.node);
  }
}
