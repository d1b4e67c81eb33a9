/**
 * Keeps the bytes that are held for clients under a bound. When room runs out, the client that has held its bytes
 * longest loses them, so slow clients can crowd out only each other.
 */
export class Buffers {
  private total = 0;
  /** Each holder is the function that evicts it. The oldest comes first. */
  private readonly held = new Map<() => void, number>();

  constructor(private readonly mostBytes: number) {}

  hold(evict: () => void, bytes: number): void {
    this.held.set(evict, (this.held.get(evict) ?? 0) + bytes);
    this.total += bytes;
    for (const oldest of this.held.keys()) {
      if (this.total <= this.mostBytes || this.held.size === 1) return;
      this.release(oldest);
      oldest();
    }
  }

  release(evict: () => void): void {
    this.total -= this.held.get(evict) ?? 0;
    this.held.delete(evict);
  }
}
