import type { Edit } from "../src/normalizer/edit.js";
import { byId, element } from "./dom.js";
import type { Mark } from "./marks.js";
import { percent } from "./wording.js";

/** Pixels between a word and its floating readings. */
const CLEARANCE = 12;

function rowOf(mark: Mark, reading: Edit): HTMLElement {
  const { start, end, original, replacement, kind, confidence } = reading;
  const isOwn = start === mark.start && end === mark.end;
  const bar = element("span", "bar");
  bar.style.setProperty("--share", `${100 * confidence}%`);
  return element(
    "li",
    reading === mark.edit ? "chosen" : "",
    element("span", "", isOwn ? replacement : `${original} → ${replacement}`),
    element("small", "", kind),
    bar,
    element("span", "share", percent(confidence)),
  );
}

/** Shows what became of a marked word, and each thing that it may stand for. */
export function showReadings(mark: Mark | undefined): void {
  const panel = byId("readings");
  if (!mark) {
    panel.replaceChildren("No word is marked.");
    return;
  }
  const fate = mark.edit ? [" became ", element("b", "", mark.edit.replacement)] : [" was left as written"];
  panel.replaceChildren(
    element("p", "", element("b", "", mark.original), ...fate),
    element("ol", "", ...mark.readings.map((reading) => rowOf(mark, reading))),
  );
}

/** While the focused mark is on the screen and the readings' own place is not, they float at the screen's foot. */
export function placeReadings(): void {
  const mark = document.querySelector(".mark:focus")?.getBoundingClientRect();
  const isBelow = byId("readings-card").getBoundingClientRect().bottom > innerHeight;
  const isInView = mark !== undefined && mark.bottom > 0 && mark.top < innerHeight;
  byId("readings").classList.toggle("afloat", isBelow && isInView);
}

/** Scrolls the page, if need be, until floating readings no longer cover their word. */
export function uncover(mark: HTMLElement): void {
  const panel = byId("readings");
  const overlap = mark.getBoundingClientRect().bottom + CLEARANCE - panel.getBoundingClientRect().top;
  if (panel.classList.contains("afloat") && overlap > 0) scrollBy(0, overlap);
}
