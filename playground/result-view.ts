import { byId, element } from "./dom.js";
import type { Mark } from "./marks.js";
import { placeReadings, showReadings, uncover } from "./readings-view.js";
import { percent } from "./wording.js";

function nodeOf({ original, edit }: Mark): HTMLElement {
  const node = element("span", edit ? "mark edit" : "mark doubt", edit?.replacement ?? original);
  node.role = "button";
  node.tabIndex = -1;
  // A screen reader's click does not move the focus by itself.
  node.onclick = () => node.focus();
  if (edit) node.dataset.confidence = percent(edit.confidence);
  return node;
}

/** The result with its marks. One mark is current: it is the only stop for Tab, and its readings are shown. */
export class ResultView {
  readonly #pane = byId("result");
  #marks: Mark[] = [];
  #nodes: HTMLElement[] = [];
  #current = -1;

  constructor() {
    this.#pane.addEventListener("focusin", ({ target }) => {
      if (target === this.#pane) return;
      this.#select(this.#nodes.indexOf(target as HTMLElement));
      // By then the browser has scrolled to a mark that a key moved to.
      requestAnimationFrame(() => {
        placeReadings();
        uncover(target as HTMLElement);
      });
    });
    this.#pane.addEventListener("focusout", () => requestAnimationFrame(placeReadings));
    for (const type of ["scroll", "resize"]) addEventListener(type, placeReadings);
    this.#pane.onkeydown = (event) => this.#move(event);
    this.show("", [], undefined);
  }

  /** The last mark before `place` in the input becomes current. With no place, the current one stays. */
  show(input: string, marks: Mark[], place: number | undefined): void {
    const hadFocus = this.#pane.contains(document.activeElement);
    const near = place ?? this.#marks[this.#current]?.start ?? 0;
    this.#marks = marks;
    this.#nodes = marks.map(nodeOf);
    const children = marks.flatMap(({ start }, at) => [
      input.slice(marks[at - 1]?.end ?? 0, start),
      this.#nodes[at],
    ]);
    this.#pane.replaceChildren(...children, input.slice(marks.at(-1)?.end ?? 0));
    // With no mark to take the focus, keys could not scroll the pane.
    this.#pane.tabIndex = marks.length > 0 ? -1 : 0;
    const before = marks.findLastIndex(({ start }) => start <= near);
    this.#select(Math.max(0, before));
    const node = this.#nodes.at(this.#current);
    if (hadFocus) (node ?? this.#pane).focus({ preventScroll: true });
    placeReadings();
    if (place !== undefined) this.#reveal(place > 0 ? node : undefined);
  }

  /** Scrolls the pane and never the page, in which the user may be typing. */
  #reveal(node: HTMLElement | undefined): void {
    const { scrollTop, clientHeight } = this.#pane;
    if (!node) this.#pane.scrollTop = 0;
    else if (node.offsetTop < scrollTop || node.offsetTop + node.offsetHeight > scrollTop + clientHeight)
      this.#pane.scrollTop = node.offsetTop - clientHeight / 2;
  }

  #select(index: number): void {
    const former = this.#nodes.at(this.#current);
    former?.setAttribute("tabindex", "-1");
    former?.removeAttribute("aria-current");
    former?.removeAttribute("aria-describedby");
    this.#current = index;
    showReadings(this.#marks.at(index));
    const node = this.#nodes.at(index);
    node?.setAttribute("tabindex", "0");
    node?.setAttribute("aria-current", "true");
    node?.setAttribute("aria-describedby", "readings");
  }

  #move(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || this.#nodes.length === 0) return;
    const targets: Record<string, number | undefined> = {
      ArrowLeft: this.#current - 1,
      ArrowRight: this.#current + 1,
      Home: 0,
      End: this.#nodes.length - 1,
      " ": this.#current,
    };
    const index = targets[event.key];
    if (index === undefined) return;
    event.preventDefault();
    this.#nodes[index]?.focus();
  }
}
