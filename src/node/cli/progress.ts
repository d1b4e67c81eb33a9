import { SingleBar } from "cli-progress";

type OnProgress = (progress: { stage: string; share: number }) => void;

/** Runs `work` with a bar for its current stage, if standard error is a terminal. */
export async function withProgress<Result>(
  work: (onProgress?: OnProgress) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return work();
  // The cursor and line wrapping are left alone, so that Ctrl-C has nothing to restore.
  const bar = new SingleBar({
    format: "{bar} {percentage}% {duration_formatted} {stage}",
    barsize: 24,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(1, 0, { stage: "starting" });
  try {
    return await work(({ stage, share }) => bar.update(share, { stage }));
  } finally {
    bar.stop();
  }
}
