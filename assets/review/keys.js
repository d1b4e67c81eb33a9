import { byId, say } from "./dom.js";
import { isOnScreen } from "./viewport.js";

function pickByKey(list, target) {
  const view = list.current;
  if (view.isTyped) return say(`${view.word} has a typed answer. Press e to change it, or x to clear it.`);
  view.answer([target]);
  list.advance();
}

/** What the key does to the current row, if anything. */
function rowActionOf({ key, code, shiftKey }, list) {
  const view = list.current;
  const letter = key.toLowerCase();
  if (letter === "e") return () => view.startTyping();
  if (letter === "x") return () => view.answer([]);
  if (letter === "a") {
    return () => {
      view.accept();
      list.advance();
    };
  }
  if (letter === "r") return shiftKey ? () => view.toggle(view.word) : () => pickByKey(list, view.word);
  // Where digits are typed with Shift, as in France, it is the unshifted key that adds a reading.
  const isDigit = /^\d$/.test(key);
  const rank = Number(isDigit ? key : /^Digit(\d)$/.exec(code)?.[1]) - 1;
  const target = view.offer.readings.slice(0, -1)[rank]?.target;
  if (target === undefined) return undefined;
  return isDigit ? () => pickByKey(list, target) : () => view.toggle(target);
}

function onRowKey(event, list) {
  const view = list.current;
  const action = view && rowActionOf(event, list);
  if (!action) return;
  event.preventDefault();
  if (event.repeat) return;
  const wasSeen = isOnScreen(view.node);
  list.goTo(view);
  if (wasSeen) action();
  else say(`Back at ${view.word}, which was out of sight. Nothing was changed.`);
}

function onBoxKey(event, list) {
  const view = list.current;
  if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  // A box that still holds the proposal has had no typing, and Enter accepts it.
  const isConfirmed = event.key === "Enter" && view.box.value.trim() !== "";
  if (event.key === "Enter") view.finishTyping();
  else view.cancelTyping();
  list.goTo(view);
  if (!isConfirmed) return;
  view.accept();
  list.advance();
}

function startSearch() {
  byId("search").focus();
  byId("search").select();
}

function showHelp() {
  byId("help").open = true;
  byId("help").querySelector("summary").focus();
  scrollTo(0, 0);
}

export function listenToKeys(list, toolbar) {
  const stepHistory = (event) => {
    const wasInList = byId("rows").contains(document.activeElement);
    if (event.shiftKey) toolbar.redo();
    else toolbar.undo();
    if (wasInList) list.goTo(list.current);
  };
  const pageKeys = new Map([
    ["arrowdown", () => list.move(1)],
    ["j", () => list.move(1)],
    ["arrowup", () => list.move(-1)],
    ["k", () => list.move(-1)],
    ["home", () => list.goTo(list.shown[0])],
    ["end", () => list.goTo(list.shown.at(-1))],
    ["u", stepHistory],
    ["d", ({ repeat }) => repeat || toolbar.download()],
    ["/", startSearch],
    ["?", showHelp],
  ]);
  document.onkeydown = (event) => {
    if (byId("dialog").open) return;
    if (event.target === list.current?.box) return onBoxKey(event, list);
    if (event.target === byId("search") || event.altKey) return;
    const key = event.key.toLowerCase();
    const isCommand = event.ctrlKey || event.metaKey;
    const action = isCommand ? key === "z" && stepHistory : pageKeys.get(key);
    if (action) {
      event.preventDefault();
      action(event);
    } else if (!isCommand) onRowKey(event, list);
  };
}
