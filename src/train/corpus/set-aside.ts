import { detached } from "../../text/batch.js";
import { planMemory } from "../memory.js";
import type { TextFile, TrainingSettings } from "../training.js";
import { Part, partOfLine } from "./held-out.js";

const MOST_LINES = 100_000;
const LONGEST_LINE = 1000;

/** An even sample of the lines of clean text that are kept for the ranker. */
export async function setAside(files: readonly TextFile[], settings: TrainingSettings): Promise<string[]> {
  const { setAsideCharacters } = planMemory(settings);
  let sample: string[] = [];
  let [offered, step, characters] = [0, 1, 0];
  for (const file of files) {
    let index = 0;
    for await (const lines of file()) {
      for (const line of lines) {
        if (partOfLine(index++) !== Part.Ranker || line.length > LONGEST_LINE || offered++ % step !== 0)
          continue;
        characters += line.length;
        if (sample.push(detached(line)) <= MOST_LINES && characters <= setAsideCharacters) continue;
        sample = sample.filter((_, at) => at % 2 === 0);
        characters = sample.reduce((sum, { length }) => sum + length, 0);
        step *= 2;
      }
    }
  }
  return sample;
}
