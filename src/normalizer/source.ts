import type { Rewrite } from "../decode/rewrite.js";
import { LonghandError } from "../errors.js";
import { compose, type Shift } from "../text/compose.js";
import type { CallSettings, TextFormat } from "./call-options.js";
import type { Edit } from "./edit.js";
import { readHtml } from "./markup/html.js";
import { readMarkdown } from "./markup/markdown.js";
import type { Prose } from "./markup/prose.js";
import { composeInSteps, offsetRestorer } from "./normal-form.js";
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
  shifts: Shift[] | undefined;
}

/** The source of an input that is short and can be decoded as it stands, as most can. */
export function plainSource(input: string, format: TextFormat): Source | undefined {
  const isPlain = format === "text" && input.length <= STEP_LENGTH && compose(input) === input;
  return isPlain ? { input, text: input, prose: undefined, shifts: undefined } : undefined;
}

export function* readSource(input: string, format: TextFormat): Steps<Source> {
  const prose = format === "text" ? undefined : yield* (format === "html" ? readHtml : readMarkdown)(input);
  const shifts: Shift[] = [];
  return { input, text: yield* composeInSteps(prose?.text ?? input, shifts), prose, shifts };
}

/** The input with the decoder's rewrites and the controls applied. Each edit made is added to `edits`. */
export function* rewriteSource(
  { input, text, prose, shifts }: Source,
  decoded: Rewrite[],
  { controls, swearing }: CallSettings,
  edits: Edit[] | undefined,
): Steps<string> {
  const allowed = swearing ? decoded : yield* withoutSwearing(decoded);
  const rewrites = controls.bearOn(allowed) ? yield* controls.apply(text, allowed) : allowed;
  const styler = new Styler(text, rewrites, controls.tokenizer);
  const restore = shifts && offsetRestorer(shifts);
  let output = "";
  let copied = 0;
  for (let index = 0, turnAt = STEP_LENGTH; index < rewrites.length; index++) {
    const rewrite = rewrites[index];
    if (rewrite.start >= turnAt) {
      turnAt = rewrite.start + STEP_LENGTH;
      yield;
    }
    const styled = styler.replacementOf(index);
    if (styled.length === rewrite.end - rewrite.start && text.startsWith(styled, rewrite.start)) continue;
    const from = restore ? restore(rewrite.start) : rewrite.start;
    const to = restore ? restore(rewrite.end) : rewrite.end;
    const start = prose ? prose.locate(from, to) : from;
    if (start === undefined) continue;
    const end = start + to - from;
    const replacement = prose ? prose.escaped(styled) : styled;
    if (output.length + replacement.length > MAX_OUTPUT_LENGTH) {
      throw new LonghandError(
        "LIMIT",
        `a result is longer than the limit of ${MAX_OUTPUT_LENGTH} characters`,
      );
    }
    output += input.slice(copied, start) + replacement;
    copied = end;
    edits?.push({
      start,
      end,
      original: input.slice(start, end),
      replacement,
      kind: rewrite.kind,
      confidence: rewrite.confidence,
    });
  }
  return output + input.slice(copied);
}
