import type { Rewrite } from "../decode/rewrite.js";
import { LonghandError } from "../errors.js";
import { compose, type Shift } from "../text/compose.js";
import type { CallSettings, TextFormat } from "./call-options.js";
import type { Edit } from "./edit.js";
import { readHtml } from "./markup/html.js";
import { readMarkdown } from "./markup/markdown.js";
import type { Prose } from "./markup/prose.js";
import { composeInSteps, offsetRestorer } from "./normal-form.js";
import { sparedIn } from "./run-on.js";
import { STEP_LENGTH, type Steps } from "./steps.js";
import { Styler } from "./style.js";
import { withoutSwearing } from "./swearing.js";

/** V8's strings end a little under 2^29 units. */
const MAX_OUTPUT_LENGTH = 500_000_000;

/** An input, the text that the decoder reads of it, and the way back from one to the other. */
export interface Source {
  input: string;
  text: string;
  prose: Prose | undefined;
  /** Turns an offset in `text` into one before it was composed. */
  restore: ((offset: number) => number) | undefined;
  /** Where in `text` no edit may start. It is found when the first edit is made. */
  spared: ArrayLike<number> | undefined;
}

/** The source of an input that is short and can be decoded as it stands, as most can. */
export function plainSource(input: string, format: TextFormat): Source | undefined {
  const isPlain = format === "text" && input.length <= STEP_LENGTH && compose(input) === input;
  return isPlain
    ? { input, text: input, prose: undefined, restore: undefined, spared: undefined }
    : undefined;
}

export function* readSource(input: string, format: TextFormat): Steps<Source> {
  const prose = format === "text" ? undefined : yield* (format === "html" ? readHtml : readMarkdown)(input);
  const shifts: Shift[] = [];
  const text = yield* composeInSteps(prose?.text ?? input, shifts);
  return { input, text, prose, restore: offsetRestorer(shifts), spared: undefined };
}

/** The decoder's rewrites, less those that the settings forbid, plus the overrides. */
export function* allowedRewrites(
  { text }: Source,
  decoded: Rewrite[],
  { controls, swearing }: CallSettings,
): Steps<Rewrite[]> {
  const polite = swearing ? decoded : yield* withoutSwearing(decoded);
  return controls.bearOn(polite) ? yield* controls.apply(text, polite) : polite;
}

/** A styled rewrite as an edit of the input, unless it changes nothing, runs on from the line before or is cut by markup. */
export function editOf(source: Source, rewrite: Rewrite, styled: string): Edit | undefined {
  const { input, text, prose, restore } = source;
  if (styled.length === rewrite.end - rewrite.start && text.startsWith(styled, rewrite.start))
    return undefined;
  source.spared ??= sparedIn(text, !prose);
  if (source.spared[rewrite.start]) return undefined;
  const from = restore ? restore(rewrite.start) : rewrite.start;
  const to = restore ? restore(rewrite.end) : rewrite.end;
  const start = prose ? prose.locate(from, to) : from;
  if (start === undefined) return undefined;
  const end = start + to - from;
  return {
    start,
    end,
    original: input.slice(start, end),
    replacement: prose ? prose.escaped(styled) : styled,
    kind: rewrite.kind,
    confidence: rewrite.confidence,
  };
}

/** The input with the decoder's rewrites and the controls applied. Each edit made is added to `edits`. */
export function* rewriteSource(
  source: Source,
  decoded: Rewrite[],
  settings: CallSettings,
  edits: Edit[] | undefined,
): Steps<string> {
  const { input } = source;
  const { controls, swearing } = settings;
  // Most calls have nothing to forbid, and are spared a generator.
  const rewrites =
    swearing && !controls.bearOn(decoded) ? decoded : yield* allowedRewrites(source, decoded, settings);
  const styler = new Styler(source, rewrites);
  let output = "";
  let copied = 0;
  for (let index = 0, turnAt = STEP_LENGTH; index < rewrites.length; index++) {
    const rewrite = rewrites[index];
    if (rewrite.start >= turnAt) {
      turnAt = rewrite.start + STEP_LENGTH;
      yield;
    }
    const edit = editOf(source, rewrite, styler.replacementOf(index));
    if (!edit) continue;
    if (output.length + edit.replacement.length > MAX_OUTPUT_LENGTH) {
      throw new LonghandError(
        "LIMIT",
        `a result is longer than the limit of ${MAX_OUTPUT_LENGTH} characters`,
      );
    }
    output += input.slice(copied, edit.start) + edit.replacement;
    copied = edit.end;
    edits?.push(edit);
  }
  return output + input.slice(copied);
}
