// The part of the window that the bars at its top and foot leave for rows.

import { byId } from "./dom.js";

/** In a small window the header has no box of its own, and only its tools stay at the top. */
const topBar = () => (byId("header").offsetHeight > 0 ? byId("header") : byId("tools"));

/** Whether half of a row can be seen, or it fills half of the space that there is. */
export function isOnScreen(node) {
  const from = Math.max(0, topBar().getBoundingClientRect().bottom);
  const to = Math.min(innerHeight, byId("footer").getBoundingClientRect().top);
  const { top, bottom, height } = node.getBoundingClientRect();
  return Math.min(bottom, to) - Math.max(top, from) >= Math.min(height, to - from) / 2;
}

/** Tells the style sheet how far from the window's edges a row or a focused control must be to clear the bars. */
function measureBars() {
  const { style } = byId("rows");
  const margins = `${topBar().offsetHeight + 8}px 0 ${byId("footer").offsetHeight + 8}px`;
  if (style.getPropertyValue("--bars") !== margins) style.setProperty("--bars", margins);
}

export function watchBars() {
  const observer = new ResizeObserver(measureBars);
  for (const id of ["header", "tools", "footer"]) observer.observe(byId(id));
  measureBars();
}

/** Rows out of sight have guessed heights, so one at the edge could be pushed out again as they are laid out. */
export function reveal(node) {
  if (isOnScreen(node)) node.scrollIntoView({ block: "nearest" });
  else node.scrollIntoView({ block: node.offsetHeight < innerHeight / 2 ? "center" : "start" });
}
