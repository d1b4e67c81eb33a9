import { copy } from "./copy.js";
import { CutOff } from "./cut-off.js";
import { byId, say, setUsable } from "./dom.js";
import { Editor } from "./editor.js";
import { marksOf } from "./marks.js";
import { ModelPicker } from "./model-picker.js";
import type { ModelWorker } from "./model-worker.js";
import { ResultView } from "./result-view.js";
import { counted, reasonOf } from "./wording.js";

const view = new ResultView();
const editor = new Editor(MENU[0].example, refresh);
const cutOff = new CutOff(refresh);
const picker = new ModelPicker((opened, own, source) => {
  worker = opened;
  cutOff.setOwn(own);
  const entry = source instanceof File ? undefined : source;
  byId("text").lang = byId("result").lang = entry?.language ?? "";
  example = entry?.example ?? example;
  // A text of the user's own stays.
  if (MENU.some((each) => each.example === editor.text)) editor.replace(example);
  refresh();
});

let worker: ModelWorker | undefined;
let { example } = MENU[0];
/** Aborted when the text, the cut-off or the model changes, so that no stale result is shown or copied. */
let decoding = new AbortController();
/** Aborted then too, and when another part is asked for. */
let showing = new AbortController();
let result: Promise<string | undefined> = Promise.resolve(undefined);

function report(error: unknown, signal: AbortSignal): undefined {
  if (signal.aborted) return;
  decoding.abort();
  view.show("", [], undefined);
  byId("result").ariaBusy = "false";
  byId("work").hidden = true;
  say("summary", `Could not read the text: ${reasonOf(error)}.`);
}

/** `place` is where in the part the user's eye is, if that has moved. */
function showPart(place: number | undefined): void {
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  const { parts, shown } = editor;
  byId("pager").hidden = parts.length === 1;
  say("part", `Part ${shown + 1} of ${parts.length}`);
  setUsable("previous", shown > 0);
  setUsable("next", shown + 1 < parts.length);
  if (!worker) return;
  const { start, text, block } = parts[shown];
  const span: [number, number] = [start - block.start, start - block.start + text.length];
  byId("result").ariaBusy = "true";
  worker.call("analyze", { text: block.text, minConfidence: cutOff.chosen, span }, signal).then(
    (excerpt) => {
      view.show(excerpt.input, marksOf(excerpt), place);
      byId("result").ariaBusy = "false";
    },
    (error: unknown) => report(error, signal),
  );
}

/** Takes one block at a time, so that a change, or a turn to another part, never waits long. */
async function normalizeAll(model: ModelWorker, signal: AbortSignal): Promise<string> {
  const { blocks, parts } = editor;
  const bar = byId<HTMLProgressElement>("work");
  bar.hidden = parts.length === 1;
  if (!bar.hidden) say("summary", "Reading…");
  const texts: string[] = [];
  let changes = 0;
  for (const { text } of blocks) {
    bar.value = texts.length / blocks.length;
    const block = await model.call("normalize", { text, minConfidence: cutOff.chosen }, signal);
    texts.push(block.text);
    changes += block.changes;
  }
  bar.hidden = true;
  say("summary", counted(changes, "change"));
  return texts.join("");
}

function refresh(): void {
  decoding.abort();
  decoding = new AbortController();
  const { signal } = decoding;
  say("copied", "");
  showPart(editor.caret);
  if (worker) result = normalizeAll(worker, signal).catch((error: unknown) => report(error, signal));
  else say("summary", "Waiting for a model.");
}

function turn(step: number): void {
  if (!editor.parts[editor.shown + step]) return;
  editor.show(editor.shown + step);
  showPart(0);
}

byId("previous").onclick = () => turn(-1);
byId("next").onclick = () => turn(1);
byId("example").onclick = () => editor.replace(example);
byId("copy").onclick = () => copy(result);
refresh();
void picker.load(MENU[0]);
