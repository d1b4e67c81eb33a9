import { LINE, RunOn } from "../src/normalizer/run-on.js";

/** The most characters that are shown with marks at once. */
export const PART_LENGTH = 5000;

/** Whole lines that decode alone just as they do within the text. */
export interface Block {
  start: number;
  text: string;
}

/** What is shown at once: a block, or a piece of a long one. */
export interface Part {
  start: number;
  text: string;
  block: Block;
}

/** The best places for a cut, best first. */
const BREAKS = ["\n", ". ", " "];

/** A block is longer than a part only if a line is, or fenced code. */
export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  const runOn = new RunOn(true);
  let [start, rest] = [0, 0];
  for (const { 0: whole, 1: line, index } of text.matchAll(LINE)) {
    if (runOn.isAtRest && whole !== "") rest = index;
    if (rest > start && index + whole.length - start > PART_LENGTH) {
      blocks.push({ start, text: text.slice(start, rest) });
      start = rest;
    }
    runOn.sparedOf(line);
  }
  return [...blocks, { start, text: text.slice(start) }];
}

function lengthOfPart(text: string, start: number): number {
  const most = text.slice(start, start + PART_LENGTH);
  if (start + most.length === text.length) return most.length;
  for (const mark of BREAKS) {
    const at = most.lastIndexOf(mark);
    if (at >= PART_LENGTH / 2) return at + mark.length;
  }
  return /[\ud800-\udbff]/.test(most.slice(-1)) ? most.length - 1 : most.length;
}

/** Cuts a block into one or more parts: between lines if it can, and never within a surrogate pair. */
export function partsOf(block: Block): Part[] {
  const parts: Part[] = [];
  let start = 0;
  do {
    const end = start + lengthOfPart(block.text, start);
    parts.push({ start: block.start + start, text: block.text.slice(start, end), block });
    start = end;
  } while (start < block.text.length);
  return parts;
}
