import { host } from "../host.js";
import { type Chooser, LanguageChooser, NONE } from "./choose-language.js";
import { ForeignLines } from "./foreign-lines.js";
import type { Model } from "./model.js";
import type { Decoded, Decoder, DecodeSettings, Rewrite } from "./rewrite.js";

const LINE = /[^\r\n]+/g;
/** Choosing gives the event loop a turn after this many characters. */
const TURN_LENGTH = 1 << 15;

/** Lines in a row that go to one model. */
interface Run {
  start: number;
  end: number;
  choice: number;
}

function addShifted(all: Rewrite[], rewrites: readonly Rewrite[], by: number): void {
  for (const rewrite of rewrites) all.push({ ...rewrite, start: rewrite.start + by, end: rewrite.end + by });
}

function addDecoded(all: Decoded, { rewrites, readings }: Decoded, by: number): void {
  addShifted(all.rewrites, rewrites, by);
  addShifted(all.readings, readings, by);
}

function extend(runs: Run[], run: Run): void {
  const last = runs.at(-1);
  if (last?.choice === run.choice) last.end = run.end;
  else runs.push(run);
}

/** Sends each line to the decoder of the model that it fits. A line that fits none gets no rewrites. */
export class ByLanguage implements Decoder {
  private readonly chooser: Chooser;

  constructor(
    private readonly models: readonly Model[],
    private readonly decoders: readonly Decoder[],
  ) {
    this.chooser = models.length > 1 ? new LanguageChooser(models) : new ForeignLines(models[0]);
  }

  /** The models that a text's lines go to, the one with the most of it first. */
  modelsOf(text: string): Model[] {
    const lengths = this.models.map(() => 0);
    for (const { start, end, choice } of this.linesOf(text))
      if (choice !== NONE) lengths[choice] += end - start;
    const chosen = [...lengths.keys()].filter((choice) => lengths[choice] > 0);
    return chosen.sort((a, b) => lengths[b] - lengths[a]).map((choice) => this.models[choice]);
  }

  decode(text: string, settings: DecodeSettings): Rewrite[] {
    const all: Rewrite[] = [];
    for (const { start, end, choice } of this.runsOf(text))
      addShifted(all, this.decoders[choice].decode(text.slice(start, end), settings), start);
    return all;
  }

  read(text: string, settings: DecodeSettings): Decoded {
    const all: Decoded = { rewrites: [], readings: [] };
    for (const { start, end, choice } of this.runsOf(text))
      addDecoded(all, this.decoders[choice].read(text.slice(start, end), settings), start);
    return all;
  }

  async decodeAsync(texts: readonly string[], settings: DecodeSettings): Promise<Rewrite[][]> {
    const results = await this.inGroups(texts, (decoder, group) => decoder.decodeAsync(group, settings));
    return results.map((runs) => {
      const all: Rewrite[] = [];
      for (const [rewrites, start] of runs) addShifted(all, rewrites, start);
      return all;
    });
  }

  async readAsync(texts: readonly string[], settings: DecodeSettings): Promise<Decoded[]> {
    const results = await this.inGroups(texts, (decoder, group) => decoder.readAsync(group, settings));
    return results.map((runs) => {
      const all: Decoded = { rewrites: [], readings: [] };
      for (const [decoded, start] of runs) addDecoded(all, decoded, start);
      return all;
    });
  }

  close(): void {
    for (const decoder of this.decoders) decoder.close();
  }

  private *linesOf(text: string): Generator<Run> {
    for (const { 0: line, index: start } of text.matchAll(LINE))
      yield { start, end: start + line.length, choice: this.chooser.choose(line) };
  }

  private runsOf(text: string): Run[] {
    const runs: Run[] = [];
    for (const line of this.linesOf(text)) extend(runs, line);
    return runs.filter(({ choice }) => choice !== NONE);
  }

  /** Hands each decoder all of its runs at once. Gives each text's results in order, each with its run's start. */
  private async inGroups<Result>(
    texts: readonly string[],
    decode: (decoder: Decoder, group: string[]) => Promise<Result[]>,
  ): Promise<[Result, number][][]> {
    const groups = this.decoders.map((): string[] => []);
    const places: (Run & { place: number })[][] = [];
    let read = 0;
    for (const text of texts) {
      const runs: Run[] = [];
      for (const line of this.linesOf(text)) {
        extend(runs, line);
        read += line.end - line.start;
        if (read < TURN_LENGTH) continue;
        read = 0;
        await host().nextTurn();
      }
      const sent = runs.filter(({ choice }) => choice !== NONE);
      places.push(
        sent.map((run) => ({ ...run, place: groups[run.choice].push(text.slice(run.start, run.end)) - 1 })),
      );
    }
    const results: Result[][] = [];
    for (const [at, group] of groups.entries())
      results.push(group.length > 0 ? await decode(this.decoders[at], group) : []);
    return places.map((runs) => runs.map(({ choice, place, start }) => [results[choice][place], start]));
  }
}
