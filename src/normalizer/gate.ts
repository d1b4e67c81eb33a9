import { host } from "../host.js";

interface Waiter {
  admit(): void;
  next?: Waiter;
}

/** Lets a fixed number of tasks run at a time, in the order that they came. */
export class Gate {
  private first: Waiter | undefined;
  private last: Waiter | undefined;

  constructor(private free: number) {}

  async run<Result>(task: () => Promise<Result>): Promise<Result> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((admit) => this.enqueue({ admit }));
    try {
      return await task();
    } finally {
      const waiter = this.first;
      this.first = waiter?.next;
      if (waiter) waiter.admit();
      else this.free++;
    }
  }

  private enqueue(waiter: Waiter): void {
    if (this.first && this.last) this.last.next = waiter;
    else this.first = waiter;
    this.last = waiter;
  }
}

/** Shared by all normalizers, so that one thread of the host's pool stays free for its files and DNS. */
let decoding: Gate | undefined;

export function inPool<Result>(task: () => Promise<Result>): Promise<Result> {
  decoding ??= new Gate(Math.max(1, host().poolThreads() - 1));
  return decoding.run(task);
}
