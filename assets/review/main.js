// The script of the review page. Its data is the PageData of src/node/review/render-page.ts.

import { Answers } from "./answers.js";
import { byId } from "./dom.js";
import { Filters } from "./filters.js";
import { listenToKeys } from "./keys.js";
import { RowList } from "./row-list.js";
import { Store } from "./store.js";
import { Toolbar } from "./toolbar.js";
import { watchBars } from "./viewport.js";

/**
 * Pressing the mouse outside a box saves its typing. If that moved the rows before the button came up, the click
 * would miss, so drawing waits until then.
 */
function betweenClicks(draw) {
  let isPressed = false;
  let isDue = false;
  const drawIfDue = () => {
    if (isPressed || !isDue) return;
    isDue = false;
    draw();
  };
  const release = () => {
    isPressed = false;
    drawIfDue();
  };
  addEventListener("mousedown", () => {
    isPressed = true;
  });
  addEventListener("mouseup", () => setTimeout(release));
  for (const type of ["click", "contextmenu", "dragend", "keydown"]) addEventListener(type, release, true);
  return () => {
    isDue = true;
    drawIfDue();
  };
}

function start(data) {
  const store = new Store(data);
  const answers = new Answers(new Map(data.answers), store);
  const list = new RowList(data, answers);
  const filters = new Filters(list, answers);
  const toolbar = new Toolbar(data, answers, list, store);
  const draw = () => {
    for (const part of [list, filters, toolbar]) part.draw();
    byId("unstored").hidden = !store.hasFailed;
  };
  answers.onchange = betweenClicks(draw);
  store.watch(() => answers.sync());
  listenToKeys(list, toolbar);
  addEventListener("beforeunload", (event) => {
    list.current?.finishTyping();
    if (store.hasFailed && answers.unsaved > 0) event.preventDefault();
  });

  document.title = `Longhand review: ${data.title}`;
  byId("title").textContent = data.title;
  history.scrollRestoration = "manual";
  watchBars();
  draw();
  filters.reset();
  // A first visit starts at the top of the page, with its instructions. A later one goes on where answers end.
  if (list.current?.isAnswered) list.advance();
  else list.current?.node.focus({ preventScroll: true });
}

start(JSON.parse(byId("data").textContent));
