import type { BackendName } from "../src/backend.js";
import type { Excerpt } from "./excerpt.js";

export interface Opened {
  backend: BackendName;
  /** The model's own. */
  cutOff: number;
}

export interface Question {
  text: string;
  minConfidence: number | undefined;
}

/** What the page may ask of the worker. It asks one thing at a time. */
export interface Calls {
  /** `domain` is the whole URL of a pack's folder. */
  open(source: { file: Blob; domain: string | undefined }): Promise<Opened>;
  /** Decodes all of the text, and gives what lies in the span. */
  analyze(question: Question & { span: [number, number] }): Excerpt;
  /** For text that is not shown, which needs no marks. */
  normalize(question: Question): { text: string; changes: number };
}

export type Call = { [Name in keyof Calls]: { name: Name; input: Parameters<Calls[Name]>[0] } }[keyof Calls];
export type Output<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>;
export type Reply = { output: unknown } | { problem: string };
