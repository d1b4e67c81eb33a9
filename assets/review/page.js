// The script of the review page. Its data is the PageData of src/node/review/render-page.ts.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { rows } = data;

/** The decision on a row that the model changes only in some sentences: go on doing so. */
const BY_CONTEXT = "";
/** A weaker guess is listed after leaving the word alone, so that a hasty "accept" does no harm. */
const LEAST_LEADING = 0.25;

/** Original to replacement. A word that is to stay is its own replacement. */
let decisions = loadDecisions();
/** Row to the answers that follow from decisions on its relatives. */
let hints = new Map();
let current = 0;
let lastDecided = 0;

function loadDecisions() {
  try {
    return new Map(JSON.parse(localStorage.getItem(data.storeKey)));
  } catch {
    return new Map();
  }
}

function saveDecisions() {
  try {
    localStorage.setItem(data.storeKey, JSON.stringify([...decisions]));
  } catch {
    byId("unsaved").hidden = false;
  }
}

function findHints() {
  const found = new Map();
  for (const { original, relatives } of rows) {
    const answer = decisions.get(original);
    if (!answer || answer === original) continue;
    for (const { row, suffix, nextWords } of relatives) {
      const grows = answer.includes(" ") && nextWords.length > 0;
      if (found.has(row) || (!grows && suffix === undefined)) continue;
      const targets = grows ? nextWords.map((word) => `${answer} ${word}`) : [answer + suffix];
      found.set(
        row,
        targets.map((target) => ({ target, note: `like ${original}` })),
      );
    }
  }
  return found;
}

const percent = (share) => `${Math.round(100 * share)}%`;
const isApplied = (row) => row.status === "learnt" || row.status === "sometimes";

/** What a row offers, best first. */
function choicesOf(index) {
  const hinted = hints.get(index) ?? [];
  const own = rows[index].suggestions
    .filter(({ target }) => !hinted.some((hint) => hint.target === target))
    .map(({ target, confidence }) => ({ target, note: percent(confidence) }));
  const { original, suggestions } = rows[index];
  const leads = hinted.length > 0 || isApplied(rows[index]) || suggestions[0]?.confidence >= LEAST_LEADING;
  return [...(leads ? hinted : [{ target: original, note: "" }]), ...own].slice(0, 4);
}

/** Strings become text nodes, so nothing in the user's text is ever read as markup. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function button(onclick, ...label) {
  return element("button", { type: "button", tabIndex: -1, onclick }, ...label);
}

function exampleOf({ before, word, after }, target) {
  const change = target
    ? [element("del", {}, word), element("ins", {}, target)]
    : [element("mark", {}, word)];
  return element("div", {}, before, ...change, after);
}

function readingCell(index, answer) {
  const cell = element("td", { className: "reading" });
  const [first, ...others] = choicesOf(index);
  if ((answer ?? first.target) === rows[index].original) cell.append(element("i", {}, "leave as it is"));
  else if (answer) cell.append(element("b", {}, answer));
  else cell.append(element("b", {}, first.target), element("small", {}, first.note));
  if (answer !== undefined) return cell;
  const alternatives = others.map(({ target, note }, rank) =>
    button(() => decide(index, target), `${rank + 2}. ${target}`, element("small", {}, note)),
  );
  cell.append(element("div", {}, ...alternatives));
  return cell;
}

function actionsCell(index, answer) {
  const verdict =
    answer === BY_CONTEXT ? "✓ By context " : answer === rows[index].original ? "✓ Kept " : "✓ Changed ";
  const actions =
    answer === undefined
      ? [
          button(() => accept(index), "Accept"),
          button(() => reject(index), "Reject"),
          button(() => edit(index), "Type"),
        ]
      : [verdict, button(() => undo(index), "Undo")];
  return element("td", { className: "actions" }, ...actions);
}

function draw(index) {
  const row = rows[index];
  const answer = decisions.get(row.original);
  const shown = answer || choicesOf(index)[0].target;
  const target = shown === row.original ? undefined : shown;
  const examples = row.examples.slice(0, index === current ? undefined : 1);
  lines[index].classList.toggle("settled", answer !== undefined || isApplied(row));
  lines[index].ariaCurrent = String(index === current);
  lines[index].tabIndex = index === current ? 0 : -1;
  lines[index].replaceChildren(
    element("td", { className: "word" }, element("b", {}, row.original), element("small", {}, row.status)),
    element("td", { className: "number" }, row.count.toLocaleString("en")),
    element("td", { className: "number" }, percent(row.covered)),
    readingCell(index, answer),
    element("td", {}, ...examples.map((example) => exampleOf(example, target))),
    actionsCell(index, answer),
  );
}

/** Redraws the given rows, and those that gain or lose a hint. */
function refresh(changed) {
  const hinted = [...hints.keys()];
  hints = findHints();
  for (const index of new Set([...changed, ...hinted, ...hints.keys()])) draw(index);
  const decided = rows.filter(({ original }) => decisions.has(original));
  const share = decided.reduce((sum, { count }) => sum + count, 0) / (data.doubtfulUses || 1);
  const [count, uses, words] = [rows.length, data.doubtfulUses, data.words].map((n) =>
    n.toLocaleString("en"),
  );
  byId("progress").value = share;
  byId("summary").textContent =
    `${decided.length} of ${count} rows decided: ${percent(share)} of the ${uses} doubtful uses in ${words} words`;
}

function select(index) {
  const previous = current;
  current = index;
  draw(previous);
  draw(index);
  lines[index].focus({ preventScroll: true });
  lines[index].scrollIntoView({ block: "nearest" });
}

/** The nearest row in that direction that the search shows, or else `from`. */
function neighbour(from, step) {
  let index = from + step;
  while (lines[index]?.hidden) index += step;
  return lines[index] ? index : from;
}

function decide(index, answer) {
  decisions.set(rows[index].original, answer);
  lastDecided = index;
  saveDecisions();
  refresh([index]);
  select(neighbour(index, 1));
}

function accept(index) {
  if (rows[index].status === "sometimes" && !hints.has(index)) decide(index, BY_CONTEXT);
  else decide(index, choicesOf(index)[0].target);
}

function reject(index) {
  decide(index, rows[index].original);
}

function pick(index, rank) {
  const choice = choicesOf(index)[rank];
  if (choice) decide(index, choice.target);
}

/** Takes back this row's decision, or the last one if this row has none. */
function undo(from) {
  const index = decisions.has(rows[from].original) ? from : lastDecided;
  decisions.delete(rows[index].original);
  saveDecisions();
  refresh([index]);
  select(index);
}

function edit(index) {
  select(index);
  const { original } = rows[index];
  const value = decisions.get(original) || choicesOf(index)[0].target;
  const input = element("input", { value, ariaLabel: `Replacement for ${original}` });
  input.onkeydown = (event) => {
    if (event.isComposing) return;
    const answer = input.value.replace(/\s+/g, " ").trim();
    if (event.key === "Enter" && answer !== "") decide(index, answer);
    else if (event.key === "Escape") select(index);
  };
  lines[index].querySelector(".reading").replaceChildren(input);
  input.select();
  input.focus();
}

function search() {
  const query = byId("search").value.trim().toLowerCase();
  rows.forEach(({ original }, index) => {
    const words = [original, decisions.get(original) ?? "", ...choicesOf(index).map(({ target }) => target)];
    lines[index].hidden = !words.some((word) => word.toLowerCase().includes(query));
  });
  byId("empty").hidden = lines.some((line) => !line.hidden);
}

/** Moves from the search box to the word itself, or else to the first match. */
function leaveSearch(event) {
  if (event.key === "Escape") {
    byId("search").value = "";
    search();
  } else if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  event.preventDefault();
  const query = byId("search").value.trim().toLowerCase();
  const exact = query === "" ? current : rows.findIndex(({ original }) => original === query);
  const index = exact >= 0 ? exact : neighbour(-1, 1);
  if (lines[index]) select(index);
}

function download() {
  const cell = (text) => (text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text);
  const answers = [...new Map([...data.overrides, ...decisions])].filter(
    ([, answer]) => answer !== BY_CONTEXT,
  );
  const table = [["original", "replacement"], ...answers].map((pair) => `${pair.map(cell).join("\t")}\n`);
  const href = URL.createObjectURL(new Blob(table, { type: "text/tab-separated-values" }));
  element("a", { href, download: "overrides.tsv" }).click();
}

const move = (step) => (index) => select(neighbour(index, step));
const ROW_KEYS = new Map([
  ["arrowdown", move(1)],
  ["j", move(1)],
  ["arrowup", move(-1)],
  ["k", move(-1)],
  ["a", accept],
  ["r", reject],
  ["e", edit],
  ["u", undo],
  ...[0, 1, 2, 3].map((rank) => [String(rank + 1), (index) => pick(index, rank)]),
]);

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLInputElement) return;
  const action = ROW_KEYS.get(event.key.toLowerCase());
  if (event.key === "/") byId("search").select();
  else if (action && lines[current]?.hidden === false) action(current);
  else return;
  event.preventDefault();
}

const lines = rows.map((_, index) =>
  element("tr", {
    onclick(event) {
      if (index !== current && !event.target.closest("button, input")) select(index);
    },
  }),
);

byId("title").textContent = data.title;
byId("rows").append(...lines);
byId("search").oninput = search;
byId("search").onkeydown = leaveSearch;
byId("download").onclick = download;
document.onkeydown = onKey;
// Without this, a second tab on the same files would overwrite the first one's decisions.
window.onstorage = () => {
  decisions = loadDecisions();
  refresh(rows.keys());
};
refresh(rows.keys());
search();
const firstOpen = rows.findIndex(({ original }) => !decisions.has(original));
if (firstOpen >= 0) select(firstOpen);
