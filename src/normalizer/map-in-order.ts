/**
 * Maps up to `limit` items at a time, and yields the results in order. Each is yielded once it is ready,
 * even while the source is waiting, and those before a failure of the source still come out.
 */
export async function* mapInOrder<Item, Result>(
  source: Iterator<Item> | AsyncIterator<Item>,
  limit: number,
  map: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const start = (): Promise<{ result: Result } | undefined> => {
    const task = Promise.resolve(source.next()).then(async (next) =>
      next.done ? undefined : { result: await map(next.value) },
    );
    // A failure is thrown when its turn comes.
    task.catch(() => {});
    return task;
  };
  const tasks = Array.from({ length: limit }, start);
  try {
    for (let done = await tasks.shift(); done; done = await tasks.shift()) {
      tasks.push(start());
      yield done.result;
    }
  } finally {
    // Not awaited: the source may be waiting for input that never comes.
    Promise.resolve(source.return?.()).catch(() => {});
  }
}
